"""How full each node is after a run, grouped by a label."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from schedviz.analysis.heatmap.results import Heatmap, HeatmapGroup, HeatmapNode
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.messages import InputError
from schedviz.cluster.node_table import LEGACY_ZONE, ZONE
from schedviz.cluster.quantity import in_units
from schedviz.engine.decision import Decision

_MOST_GROUPS = 200


def heatmap(
    simulation: Simulation, decisions: Sequence[Decision], group_by: str | None = None, resource: str | None = None
) -> Heatmap:
    cluster, nodes = simulation.cluster, simulation.cluster.nodes
    labels, resources = cluster.derived(_grouping_labels), _resources(cluster)
    group_by, resource = (
        group_by or next((each for each in (ZONE, LEGACY_ZONE) if each in labels), ZONE),
        resource or "cpu",
    )
    if resource not in resources:
        raise InputError(f"no node has the resource {resource[:100]!r}; they have {', '.join(resources)}")
    state = simulation.state(simulation.history(decisions).nodes_at())
    requested, allocatable = state.requested(resource).tolist(), nodes.allocatable(resource).tolist()
    pods = state.requested("pods").tolist()
    newly = state.node_of[(state.node_of != NOWHERE) & (cluster.initial_nodes == NOWHERE)]
    placed = np.bincount(newly, minlength=len(nodes)).tolist()

    def cell(node: int) -> HeatmapNode:
        amounts = in_units(resource, requested[node]), in_units(resource, allocatable[node])
        return HeatmapNode(
            nodes.names[node], *amounts, pods[node], placed[node], nodes.objects[node].spec.unschedulable
        )

    def group(name: str, members: list[int]) -> HeatmapGroup:
        totals = (in_units(resource, sum(column[node] for node in members)) for column in (requested, allocatable))
        return HeatmapGroup(name, next(totals), next(totals), [cell(node) for node in members])

    grouped: dict[str, list[int]] = defaultdict(list)
    for _, node in sorted(nodes.index.items()):
        grouped[nodes.objects[node].metadata.labels.get(group_by, "")].append(node)
    names = sorted(grouped, key=lambda name: (not name, name))
    return Heatmap(group_by, resource, [group(name, grouped[name]) for name in names], labels, resources)


def _resources(cluster: Cluster) -> list[str]:
    offered = (each for each in cluster.nodes.resources if not each.startswith("attachable-volumes-"))
    return list(dict.fromkeys(["cpu", "memory", *offered]))


def _grouping_labels(cluster: Cluster) -> list[str]:
    """Those that divide the nodes into a few groups."""
    values: dict[str, list[str]] = defaultdict(list)
    for node in cluster.nodes.objects:
        for key, value in node.metadata.labels.items():
            values[key].append(value)
    everyone = len(cluster.nodes)

    def divides(listed: list[str]) -> bool:
        groups = len(set(listed)) + (len(listed) < everyone)
        return 1 < groups <= min(_MOST_GROUPS, everyone - 1)

    zones = [each for each in (ZONE, LEGACY_ZONE) if each in values]
    return list(dict.fromkeys(zones + sorted(key for key, listed in values.items() if divides(listed))))
