"""Small clusters to search on, and short ways to do it."""

from schedviz.analysis.comparison.replays import Subject
from schedviz.analysis.comparison.requirements import parse_requirement
from schedviz.analysis.results import RunOptions
from schedviz.analysis.tuning.goal import Goal
from schedviz.analysis.tuning.tune import tune
from tests.builders import config, node, pod_spec, read, thing, workload

FIT, SPREAD, BALANCE = "NodeResourcesFit", "PodTopologySpread", "NodeResourcesBalancedAllocation"

# All of it fits one node, but the Service makes the scheduler spread it by default.
SPREAD_OUT = [
    *(node(f"n{index}", cpu=8, memory="32Gi", zone="abc"[index % 3]) for index in range(6)),
    workload("Deployment", "web", pod_spec("500m"), replicas=10),
    thing("Service", "web", spec={"selector": {"app": "web"}}),
]


def with_strategy(**strategy):
    return config(profiles=[{"pluginConfig": [{"name": FIT, "args": {"scoringStrategy": strategy}}]}])


def subject(objects=SPREAD_OUT, **options):
    return Subject(read(objects), RunOptions("replay", **options))


def goal(*requirements, metric="nodes_used", direction="minimize", budget=30, **rest):
    return Goal(metric, direction, tuple(map(parse_requirement, requirements)), budget, **rest)


def tuned(*requirements, base=None, on=None, **wishes):
    return tune(on or subject(), base or config(), goal(*requirements, **wishes))


def settings(result):
    return {each.name: each.value for each in result.tuning.changes}
