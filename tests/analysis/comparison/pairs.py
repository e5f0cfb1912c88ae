"""Short ways to compare two configurations."""

from schedviz.analysis.comparison.compare import compare
from schedviz.analysis.comparison.replays import Subject
from schedviz.analysis.comparison.requirements import parse_requirement
from schedviz.analysis.results import RunOptions
from schedviz.analysis.scenario import parse_scenario
from tests.builders import PREFERRED, config, node, read, workload


def profile(name="default-scheduler", strategy=None, args=None, off=(), **weights):
    args = (args or {}) | ({"NodeResourcesFit": {"scoringStrategy": {"type": strategy}}} if strategy else {})
    enabled = [{"name": plugin, "weight": weight} for plugin, weight in weights.items()]
    return {
        "schedulerName": name,
        "plugins": {"multiPoint": {"enabled": enabled, "disabled": [{"name": each} for each in off]}},
        "pluginConfig": [{"name": plugin, "args": each} for plugin, each in args.items()],
    }


def tuned(*given, **fields):
    return config(profiles=[profile(*given, **fields)])


def on_label(key, *values):
    return {"matchExpressions": [{"key": key, "operator": "In", "values": list(values)}]}


def preferring(key, value, weight=100):
    return {"nodeAffinity": {PREFERRED: [{"weight": weight, "preference": on_label(key, value)}]}}


PACKING = profile(strategy="MostAllocated", NodeResourcesFit=50)
SHOP = [node(f"n{number}", 16, "32Gi", zone=f"z{number % 3}") for number in range(6)]
SHOP += [workload("Deployment", name, replicas=3) for name in ("web", "api", "cart", "search")]


def compared(objects, proposed, base=None, *, require=(), seeds=5, prices=None, scenario=(), **options):
    subject = Subject(read(objects), RunOptions(**{"mode": "replay"} | options), parse_scenario(list(scenario)), prices)
    return compare(subject, base or config(), proposed, seeds, map(parse_requirement, require))


def warnings_of(comparison):
    return {each.code: each.message for each in comparison.warnings}
