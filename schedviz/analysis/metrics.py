"""Figures that describe the cluster after a run."""

from collections.abc import Sequence

import numpy as np

from schedviz.analysis.heatmap.gpu_room import GpuRoom, whole_gpus
from schedviz.cluster.cluster import NOWHERE
from schedviz.engine.decision import Decision
from schedviz.engine.state import State


def metrics(state: State, decisions: Sequence[Decision], final: Sequence[Decision]) -> dict[str, float]:
    pods, gpus = state.cluster.pods, state.cluster.derived(whole_gpus)
    in_use = {node for pod, node in zip(pods, state.node_of.tolist(), strict=True) if not pod.is_tied_to_node}
    return {
        "unschedulable": sum(each.outcome == "unschedulable" for each in final),
        "preempted": sum(len(each.victims or ()) for each in decisions),
        "nodes_used": len(in_use - {NOWHERE}),
        "cpu_stddev": _deviation(state, "cpu"),
        "memory_stddev": _deviation(state, "memory"),
        "gpus_allocated": sum(int(state.requested(each.resource)[each.offered].sum()) for each in gpus),
        "gpus_stranded": int(GpuRoom(state.cluster, state.free).stranded.sum()),
    }


def _deviation(state: State, resource: str) -> float:
    """Of the requested share, from 0 to 1, over the nodes that have the resource."""
    allocatable = state.cluster.nodes.allocatable(resource)
    has = allocatable > 0
    return round(float(np.std(state.requested(resource)[has] / allocatable[has])), 6) if has.any() else 0.0
