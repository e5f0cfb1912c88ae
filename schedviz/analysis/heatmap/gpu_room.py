"""What free GPUs are good for: which are stranded, and how many more GPU pods fit.

Both depend on what a GPU pod needs besides. That is taken from the cluster's own GPU pods, running and pending alike,
so it is the same at every step and under every configuration.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from schedviz.analysis.heatmap.gpu_kinds import kind_of
from schedviz.analysis.heatmap.results import TypicalGpuPod
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.node_table import Column, Floats, Ints, Mask
from schedviz.cluster.objects.pod import PodSpec
from schedviz.cluster.quantity import in_units
from schedviz.cluster.requests import is_gpu
from schedviz.cluster.selectors import equal_to
from schedviz.engine.arrays import EVERY_NODE, Selection

_DOWN = ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable")


class _Need(NamedTuple):
    """For each GPU."""

    cpu: int
    memory: int
    pods: int


_ANYTHING = _Need(1, 1, 0)
"""With no GPU pod to go by, only a node with no CPU or memory at all strands its GPUs."""


@dataclass(frozen=True)
class WholeGpus:
    """One resource. Vectors are (n_nodes,)."""

    resource: str
    offered: Mask
    """Where its units are whole GPUs."""
    cpu: Floats
    memory: Floats
    typical: list[TypicalGpuPod]


def whole_gpus(cluster: Cluster) -> list[WholeGpus]:
    return [_whole_gpus(cluster, each) for each in cluster.nodes.resources if is_gpu(each)]


def closed_nodes(cluster: Cluster) -> Mask:
    specs = (node.spec for node in cluster.nodes.objects)
    return np.array([spec.unschedulable or any(taint.key in _DOWN for taint in spec.taints) for spec in specs])


def _whole_gpus(cluster: Cluster, resource: str) -> WholeGpus:
    nodes = cluster.nodes
    counts = nodes.allocatable(resource).tolist()
    kinds = [
        kind_of(resource, node.metadata.labels) if count else None
        for node, count in zip(nodes.objects, counts, strict=True)
    ]
    models = Column(kind.model if kind and kind.is_whole else None for kind in kinds)
    needs = list(_needs_by_model(cluster, resource, models))
    typical = [
        TypicalGpuPod(resource, model, in_units("cpu", need.cpu), need.memory, need.pods)
        for model, need in sorted(zip(models.values, needs, strict=True))
    ]
    cpu, memory, _ = np.array([*needs, _ANYTHING], float)[models.codes].T
    return WholeGpus(resource, np.array([not kind or kind.is_whole for kind in kinds]), cpu, memory, typical)


def _needs_by_model(cluster: Cluster, resource: str, models: Column[str]) -> Iterator[_Need]:
    """The medians over the pods whose node selector and affinity allow a node of each model."""
    asking = [each for each in cluster.templates if each.requests.get(resource) and not each.refusal]
    places: dict[object, int] = {}
    allowed: list[Mask] = []  # By distinct selection of nodes: (n_models + 1,)
    pods: Counter[tuple[int, int, int]] = Counter()
    for template, count in zip(asking, cluster.pod_counts(asking), strict=True):
        place = places.setdefault(_selection(template.spec), len(places))
        if place == len(allowed):
            reached = models.codes[cluster.nodes.wanted_by(template.spec)]
            allowed.append(np.bincount(reached, minlength=models.absent + 1) > 0)
        gpus = template.requests[resource]
        pods[place, template.requests.get("cpu", 0) // gpus, template.requests.get("memory", 0) // gpus] += count
    selections, cpu, memory = np.array(list(pods), np.int64).reshape(-1, 3).T
    counts = np.array(list(pods.values()), np.int64)
    for allows in np.array(allowed, bool).reshape(-1, models.absent + 1).T[:-1]:
        weights = counts * allows[selections]
        total = int(weights.sum())
        yield _Need(_median(cpu, weights), _median(memory, weights), total) if total else _ANYTHING


def _selection(spec: PodSpec) -> object:
    rules = spec.affinity and spec.affinity.node_affinity
    return equal_to(spec.node_selector), rules.required if rules else None


def _median(values: Ints, weights: Ints) -> int:
    """The lower one, so that it is what some pod really asks for."""
    order = values.argsort()
    return int(values[order[weights[order].cumsum().searchsorted(weights.sum() / 2)]])


class GpuRoom:
    """`free` gives what is left of a resource on each of `nodes`, and every vector here is over those too."""

    def __init__(self, cluster: Cluster, free: Callable[[str], Floats], nodes: Selection = EVERY_NODE) -> None:
        self._slots = np.maximum(free("pods"), 0)
        self._usable: list[Floats] = []
        self.free, self.stranded = np.zeros((2, len(self._slots)))
        for gpus in cluster.derived(whole_gpus):
            idle = np.maximum(free(gpus.resource), 0) * gpus.offered[nodes]
            on_offer = idle * ~cluster.derived(closed_nodes)[nodes]
            fed = np.minimum(_times(free("cpu"), gpus.cpu[nodes]), _times(free("memory"), gpus.memory[nodes]))
            usable = np.minimum(on_offer, fed) * (self._slots > 0)
            self._usable.append(usable)
            self.free += idle
            self.stranded += on_offer - usable

    def fits(self, gpus: int) -> Floats:
        """How many more pods fit that each want so many GPUs."""
        return np.minimum(sum(each // gpus for each in self._usable), self._slots)


def _times(free: Floats, need: Floats) -> Floats:
    """How many times the need can be met; without end where it is nothing."""
    return np.where(need > 0, np.maximum(free, 0) // np.maximum(need, 1), np.inf)
