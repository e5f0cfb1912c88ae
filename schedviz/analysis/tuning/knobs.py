"""Which settings of a profile can make a difference on a cluster. Finding out costs no replay."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from schedviz.analysis.simulation import Simulation
from schedviz.analysis.tuning.results import KnobKind
from schedviz.cluster.cluster import NOWHERE
from schedviz.cluster.messages import InputError
from schedviz.cluster.pods import Template
from schedviz.cluster.requests import is_extended, is_gpu
from schedviz.engine.config import Profile, SchedulerConfig, with_weights
from schedviz.engine.config.decoding import nearest, shown
from schedviz.engine.config.plugin_sets import known_scorers
from schedviz.engine.config.profiles import resolve
from schedviz.engine.config.retired import FIT
from schedviz.engine.config.stock import STOCK_POINTS
from schedviz.engine.plan import Planner
from schedviz.engine.plugins.node_resources_fit import FitArgs, ScoringStrategy
from schedviz.engine.plugins.resource_scoring import CPU_AND_MEMORY

Value = int | str

STRATEGY = "scoringStrategy"
STRATEGIES = ("LeastAllocated", "MostAllocated", "RequestedToCapacityRatio")
WEIGHTS = (0, 1, 2, 3, 5, 10, 20, 50, 100)
"""Only ratios matter, so the steps grow. They are also numbers that a reviewer would write."""
_MOST_DEVICES = 3


class Knob(NamedTuple):
    kind: KnobKind
    name: str
    base: Value
    values: tuple[Value, ...]
    """Weights are in rising order, and include the base's."""


def extra_plugins() -> list[str]:
    """The scorers that a stock kube-scheduler lacks."""
    return [each for each in known_scorers() if each not in STOCK_POINTS]


def check_allowed(plugins: Sequence[str]) -> None:
    for each in plugins:
        if each not in known_scorers():
            raise InputError(f"{shown(each)} is not a score plugin{nearest(each, known_scorers())}")


def strategy_of(profile: Profile) -> ScoringStrategy:
    args = profile.args[FIT]
    assert isinstance(args, FitArgs)
    return args.scoring_strategy or ScoringStrategy("LeastAllocated")


def resource_weights(profile: Profile) -> dict[str, int]:
    return {each.name: each.weight or 1 for each in strategy_of(profile).resources or CPU_AND_MEMORY}


def waiting_templates(simulation: Simulation) -> dict[str, Counter[Template]]:
    """By profile, how many pods of each template a run would schedule."""
    waiting: dict[str, Counter[Template]] = {name: Counter() for name in simulation.config.profiles}
    for pod in simulation.cluster.pods:
        name = simulation.options.profile or pod.template.spec.scheduler_name
        if pod.node == NOWHERE and not pod.rejection and name in waiting:
            waiting[name][pod.template] += 1
    return waiting


def telling_scorers(
    simulation: Simulation, profile: str, plugins: Sequence[str], templates: Collection[Template]
) -> list[str]:
    """Those of `plugins` that, if they were on, could tell two nodes apart for one of the templates."""
    config: SchedulerConfig = simulation.config
    all_on = resolve(with_weights(config, profile, dict.fromkeys(plugins, 1)), []).profiles[profile]
    planner = Planner(simulation.state(), all_on)
    telling = {stage.plugin.name for each in templates for stage in planner.plan(each).score}
    return [each for each in plugins if each in telling]


def knobs_of(
    simulation: Simulation, profile: Profile, scorers: Sequence[str], templates: Counter[Template]
) -> list[Knob]:
    knobs = [_weight("weight", each, profile.scorers.get(each, 0)) for each in scorers]
    if FIT in scorers:
        stated = resource_weights(profile)
        knobs.append(Knob("strategy", STRATEGY, strategy_of(profile).type, STRATEGIES))
        knobs += [_weight("resource", each, stated.get(each, 0)) for each in _resources(simulation, stated, templates)]
    return knobs


def _weight(kind: KnobKind, name: str, base: int) -> Knob:
    return Knob(kind, name, base, tuple(sorted({*WEIGHTS, base})))


def _resources(simulation: Simulation, stated: Collection[str], templates: Counter[Template]) -> list[str]:
    """A device counts in the score only of a pod that asks for it."""
    asked: Counter[str] = Counter()
    for template, pods in templates.items():
        asked.update({name: pods for name, amount in template.requests.items() if amount})

    def is_offered(name: str) -> bool:
        return bool(simulation.cluster.nodes.allocatable(name).any())

    devices = sorted(filter(is_offered, filter(is_extended, asked)), key=lambda x: (not is_gpu(x), -asked[x], x))
    kept = [each for each in stated if each in asked or each == "ephemeral-storage"]
    return list(filter(is_offered, dict.fromkeys(["cpu", "memory", *devices[:_MOST_DEVICES], *kept])))
