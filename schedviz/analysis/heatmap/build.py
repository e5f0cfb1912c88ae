"""How full each node is after a run, grouped by a label."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from schedviz.analysis.heatmap.nodes import check_resource, grouping_labels, offered_resources, zone_label
from schedviz.analysis.heatmap.results import Heatmap, HeatmapGroup, HeatmapNode
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.cluster import NOWHERE
from schedviz.cluster.quantity import in_units
from schedviz.engine.decision import Decision


def heatmap(
    simulation: Simulation, decisions: Sequence[Decision], group_by: str | None = None, resource: str | None = None
) -> Heatmap:
    cluster, nodes = simulation.cluster, simulation.cluster.nodes
    group_by, resource = group_by or zone_label(cluster), resource or "cpu"
    check_resource(cluster, resource)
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
    labels, _ = cluster.derived(grouping_labels)
    return Heatmap(
        group_by, resource, [group(name, grouped[name]) for name in names], labels, offered_resources(cluster)
    )
