"""Rebuild the cluster as it stood at some step of a run, from the run's log."""

from collections.abc import Sequence

from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import Ints
from schedviz.engine.decision import Decision
from schedviz.engine.scheduler import Scheduler


def _placed(log: Sequence[Decision], step: int | None) -> dict[str, str | None]:
    """In order of placement, the node of each pod that moved before `step`, or before the end; None if it left."""
    nodes: dict[str, str | None] = {}
    for decision in log[:step]:
        if decision.released:
            nodes.update(dict.fromkeys(decision.released))
        if decision.victims:
            nodes.update(dict.fromkeys(decision.victims))
        if node := decision.node or (None if step is None else decision.held_node):
            nodes[decision.pod] = node
    if step is not None and step < len(log):
        nodes.update(dict.fromkeys(log[step].released or ()))
    return nodes


def nodes_at(cluster: Cluster, log: Sequence[Decision], step: int | None = None) -> Ints:
    """(n_pods,) where each pod was just before the decision `step`, or at the end."""
    node_of, pods, nodes = cluster.initial_nodes.copy(), cluster.pod_by_key, cluster.nodes.index
    moved = [
        (pods[pod].index, nodes[node] if node else NOWHERE) for pod, node in _placed(log, step).items() if pod in pods
    ]
    node_of[[pod for pod, _ in moved]] = [node for _, node in moved]
    return node_of


def catch_up(scheduler: Scheduler, log: Sequence[Decision], step: int) -> None:
    """Bring what plugins keep besides placements, such as the volumes given out, up to `step` too."""
    state, cluster = scheduler.state, scheduler.state.cluster
    reserving = {
        each: concerned
        for each in scheduler.pipelines.values()
        if (concerned := {t for s in each.stages["reserve"] for t in cluster.templates if s.plugin.concerns(t)})
    }
    for decision in log[:step] if reserving or state.nominated else ():
        for key in decision.unnominated or ():
            state.nominated.pop(cluster.pod_by_key[key].index, None)
        if decision.node and (pod := cluster.pod_by_key.get(decision.pod)):
            pipeline = scheduler.pipeline_for(pod)
            if pipeline and pod.template in reserving.get(pipeline, ()):
                for stage in pipeline.stages["reserve"]:
                    if stage.plugin.concerns(pod.template):
                        stage.plugin.reserve(pod, cluster.nodes.index[decision.node])
