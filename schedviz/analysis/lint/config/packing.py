"""Packing that other scores cancel."""

from collections.abc import Iterator

from schedviz.analysis.lint.config.spreading import default_constraints, points_lost_to_a_replica
from schedviz.analysis.lint.config.subjects import FIT, WrittenProfile, args_path
from schedviz.analysis.lint.facts import Demand, Fleet, Topology
from schedviz.analysis.lint.results import Finding
from schedviz.cluster.node_table import HOSTNAME
from schedviz.cluster.pods import Amounts
from schedviz.engine.plugins.balanced_allocation import BalancedAllocation, BalancedArgs
from schedviz.engine.plugins.pod_topology_spread import PodTopologySpread
from schedviz.engine.plugins.resource_scoring import CPU_AND_MEMORY
from schedviz.engine.sampling import nodes_to_find

_EXAMPLE_NODES, _EXAMPLE_ZONES, _EXAMPLE_SHARE = 10, 3, 0.1
_SERIOUS_LOSS = 0.25
"""Of the points between an empty node and a full one."""
_SERIOUS_TAKE_BACK = 0.5

_STOP_SPREADING = (
    "Give PodTopologySpread the args `defaultingType: List` and no `defaultConstraints`. Replicas will then share "
    "nodes and zones, unless they have spread constraints of their own."
)


def outvoted_by_spreading(profile: WrittenProfile) -> Iterator[Finding]:
    packing, weight, demand = profile.packing_points, profile.weight(PodTopologySpread.name), profile.demand
    constraints = default_constraints(profile, "ScheduleAnyway")
    if not packing or weight <= 0 or not constraints or (demand and not demand.spread_pods):
        return
    fleet = profile.setting.fleet or _example([each.topology_key for each in constraints])
    scored = min(fleet.nodes, nodes_to_find(fleet.nodes, profile.resolved.percentage_of_nodes))
    loss = weight * points_lost_to_a_replica(profile, fleet, scored)
    share = _share_of_a_node(profile, fleet, demand) if profile.setting.fleet and demand else _EXAMPLE_SHARE
    if (gain := round(packing * share)) >= loss:
        return
    is_serious = loss >= _SERIOUS_LOSS * packing
    name, strategy, fit = profile.name, profile.strategy.type, profile.weight(FIT)
    cluster = f"these {fleet.nodes:,} nodes" if profile.setting.fleet else f"a cluster of {fleet.nodes} nodes"
    effect = "so replicas are spread rather than packed" if is_serious else "where nodes are about equally full"
    message = (
        f"In {name}, default spreading outvotes {strategy}, {effect}. On {cluster}, a replica that fills "
        f"{share:.1%} of a node costs it {loss:,} points of PodTopologySpread (weight {weight}) and earns it only "
        f"about {gain:,} of NodeResourcesFit (weight {fit})."
    )
    path, pods = args_path(PodTopologySpread.name, "defaultingType"), demand.spread_pods if demand else 0
    yield profile.finding("outvoted", "warning" if is_serious else "info", message, _STOP_SPREADING, path, pods)


def _example(keys: list[str]) -> Fleet:
    labels = {key: Topology(_EXAMPLE_NODES if key == HOSTNAME else _EXAMPLE_ZONES, _EXAMPLE_NODES) for key in keys}
    return Fleet(_EXAMPLE_NODES, _EXAMPLE_NODES, labels=labels)


def _shares(requests: Amounts, pods: int, fleet: Fleet) -> dict[str, float]:
    """What the average pod takes of the average node."""
    supplies = fleet.resources
    return {
        name: min(1, amount / pods / (supplies[name].total / supplies[name].nodes))
        for name, amount in requests.items()
        if name in supplies
    }


def _share_of_a_node(profile: WrittenProfile, fleet: Fleet, demand: Demand) -> float:
    shares = _shares(demand.spread_requests, demand.spread_pods, fleet)
    weights = {name: weight for name, weight in profile.scored_resources.items() if name in shares}
    return sum(shares[name] * weight for name, weight in weights.items()) / max(1, sum(weights.values()))


def outvoted_by_balancing(profile: WrittenProfile) -> Iterator[Finding]:
    """With CPU and memory at shares c and m, packing gives a node (c + m) / 2 and balancing takes |c - m| / 2."""
    packing, weight = profile.packing_points, profile.weight(BalancedAllocation.name)
    if not packing or weight <= 0 or not _both_score_cpu_and_memory(profile):
        return
    if profile.setting.release.balancing_scores_the_change:  # It then sees one pod's effect, not a node's whole load.
        return
    strategy, fit, fleet, demand = profile.strategy.type, profile.weight(FIT), profile.setting.fleet, profile.demand
    if fleet and demand:
        stated, scored = (_shares(each, demand.pods, fleet) for each in (demand.requests, demand.scored_requests))
        cpu, memory = stated.get("cpu", 0), stated.get("memory", 0)
        gain = packing * (scored.get("cpu", 0) + scored.get("memory", 0))
        taken = 100 * weight * abs(cpu - memory) / gain if gain else 0
        if taken < _SERIOUS_TAKE_BACK:
            return
        fullest = max(cpu, memory)
        message = (
            f"In {profile.name}, NodeResourcesBalancedAllocation (weight {weight}) takes back {taken:.0%} of the "
            f"points that {strategy} (weight {fit}) gives a fuller node. An empty node is perfectly balanced, while "
            f"one filled with such pods has {cpu / fullest:.0%} of its CPU and {memory / fullest:.0%} of its memory "
            "requested."
        )
    elif 100 * weight >= packing:
        message = (
            f"In {profile.name}, NodeResourcesBalancedAllocation (weight {weight}) can cancel {strategy} (weight "
            f"{fit}). An empty node is perfectly balanced, so one that fills mostly in CPU or mostly in memory loses "
            "about as many points as it gains, or more."
        )
    else:
        return
    remedy = "List NodeResourcesBalancedAllocation under `plugins.score.disabled`, or raise NodeResourcesFit's weight."
    yield profile.finding("outvoted", "warning", message, remedy, "plugins.score", demand.pods if demand else 0)


def _both_score_cpu_and_memory(profile: WrittenProfile) -> bool:
    args, usual = profile.resolved.args[BalancedAllocation.name], {each.name for each in CPU_AND_MEMORY}
    assert isinstance(args, BalancedArgs)
    scored = profile.scored_resources
    are_even = scored.keys() == usual and len(set(scored.values())) == 1
    return are_even and {each.name for each in args.resources or CPU_AND_MEMORY} == usual
