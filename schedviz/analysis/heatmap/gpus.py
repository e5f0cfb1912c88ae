"""Every GPU node's devices through a run, and who holds them."""

from collections.abc import Sequence

import numpy as np

from schedviz.analysis.heatmap.gpu_kinds import gpu_resources, kind_of
from schedviz.analysis.heatmap.gpu_room import GpuRoom, closed_nodes, whole_gpus
from schedviz.analysis.heatmap.results import DeviceHold, DevicePool, GpuFit, HeatmapGpus, StepSeries
from schedviz.analysis.heatmap.timeline import Timeline
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.node_table import Floats
from schedviz.cluster.pods import Pod
from schedviz.engine.decision import Decision

POD_SIZES = (1, 2, 4, 8)
_MOST_NUMBERED = 256


def gpus(simulation: Simulation, decisions: Sequence[Decision]) -> HeatmapGpus:
    cluster, timeline = simulation.cluster, Timeline(simulation, decisions)
    nodes, rows = cluster.nodes, timeline.node_of_row
    whole = {each.resource: each for each in cluster.derived(whole_gpus)}
    pools: list[DevicePool] = []
    offered, held = np.zeros((2, len(nodes)), np.int64), np.zeros((2, len(rows)))  # Whole GPUs, then slices.
    for resource in gpu_resources(nodes.resources):
        is_whole = whole[resource].offered if resource in whole else ~nodes.everywhere
        sides, requested = np.array([is_whole, ~is_whole]), timeline.requested(resource)
        offered += sides * nodes.allocatable(resource).astype(np.int64)
        held += sides[:, rows] * requested
        pools += _pools(cluster, timeline, resource)

    def series(counts: Floats) -> StepSeries:
        return timeline.series(counts.astype(np.int64))

    room = GpuRoom(cluster, timeline.free, rows)
    return HeatmapGpus(
        pools=pools,
        typical=[pod for each in whole.values() for pod in each.typical],
        closed=cluster.derived(closed_nodes).tolist(),
        gpus=offered[0].tolist(),
        held=series(held[0]),
        free=series(room.free),
        stranded=series(room.stranded),
        fits=[GpuFit(size, series(room.fits(size))) for size in POD_SIZES],
        slices=offered[1].tolist(),
        slices_held=series(held[1]),
    )


def _pools(cluster: Cluster, timeline: Timeline, resource: str) -> list[DevicePool]:
    counts, held = cluster.nodes.allocatable(resource), cluster.held(resource)
    ledgers = {node: _Ledger(int(counts[node])) for node in counts.nonzero()[0].tolist()}
    for step, pod, node, sign in timeline.events(held > 0):
        ledger = ledgers.get(node) or ledgers.setdefault(node, _Ledger(0))
        if sign > 0:
            ledger.arrive(cluster.pods[pod], int(held[pod]), step)
        else:
            ledger.leave(cluster.pods[pod], step)
    pools = []
    for node, ledger in ledgers.items():
        kind = kind_of(resource, cluster.nodes.objects[node].metadata.labels)
        count = int(counts[node])
        pools.append(DevicePool(node, count=count, numbered=ledger.numbered, holds=ledger.holds, **kind._asdict()))
    return pools


class _Ledger:
    """Numbers one pool's devices. A pod takes the lowest free numbers and keeps them until it leaves."""

    def __init__(self, count: int) -> None:
        self.holds: list[DeviceHold] = []
        self.numbered = count <= _MOST_NUMBERED
        self._free = list(range(count)) if self.numbered else []
        self._holding: dict[int, list[DeviceHold]] = {}
        self._owed: dict[int, tuple[Pod, int]] = {}
        """On an overcommitted node, the pods that have fewer numbers than they request, and how many fewer."""

    def arrive(self, pod: Pod, wanted: int, step: int) -> None:
        taken, self._free = self._free[:wanted], self._free[wanted:]
        if taken:
            self.holds.append(hold := DeviceHold(pod.key, pod.workload, taken, step, None))
            self._holding.setdefault(pod.index, []).append(hold)
        if len(taken) < wanted:
            self._owed[pod.index] = pod, wanted - len(taken)

    def leave(self, pod: Pod, step: int) -> None:
        self._owed.pop(pod.index, None)
        for hold in self._holding.pop(pod.index, ()):
            hold.until, self._free = step, sorted(self._free + hold.devices)
        while self._free and self._owed:
            self.arrive(*self._owed.pop(next(iter(self._owed))), step)
