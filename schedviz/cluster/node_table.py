"""The nodes as columns, so that a selector or a toleration is tried on all of them at once."""

from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache
from itertools import chain, zip_longest
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from schedviz.cluster.objects.meta import NodeSelector, NodeSelectorTerm, Requirement
from schedviz.cluster.objects.node import Node, Taint
from schedviz.cluster.objects.pod import PodSpec, Toleration
from schedviz.cluster.quantity import amounts
from schedviz.cluster.selectors import Selector, accepts, equal_to

Mask = NDArray[np.bool_]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
"""Amounts and counts are whole numbers held as floats: exact, and several times quicker to divide than integers."""
Value = TypeVar("Value", bound=Hashable)

HOSTNAME = "kubernetes.io/hostname"
ZONE, LEGACY_ZONE = "topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"
REGION, LEGACY_REGION = "topology.kubernetes.io/region", "failure-domain.beta.kubernetes.io/region"
FORBIDDING = ("NoSchedule", "NoExecute")

CACHED_VECTORS = 1024
"""How many vectors over nodes any one cache keeps."""


class Column(Generic[Value]):
    """One value or none for each node, interned. For a topology key, the values are its domains."""

    def __init__(self, per_node: Iterable[Value | None]) -> None:
        listed = list(per_node)
        self.values: list[Value] = [value for value in dict.fromkeys(listed) if value is not None]
        self.code_of = {value: code for code, value in enumerate(self.values)}
        self.absent = len(self.values)
        """The code of nodes without a value."""
        self.codes: Ints = np.array([self.absent if v is None else self.code_of[v] for v in listed], np.int64)
        self.present: Mask = self.codes != self.absent

    def at(self, node: int) -> Value | None:
        return self.values[self.codes[node]] if self.present[node] else None

    def shown_at(self, node: int) -> str:
        """For a sentence, in which an empty value would leave a gap."""
        return str(self.at(node) or '""')


class NodeTable:
    """Nodes stand in the order in which the real scheduler visits them. Every vector is (n_nodes,) and read-only."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.objects = _in_search_order(nodes)
        self.names = [node.metadata.name for node in self.objects]
        self.index = {name: position for position, name in enumerate(self.names)}
        self.everywhere: Mask = np.ones(len(self.names), bool)
        self._amounts = [amounts(node.allocatable) for node in self.objects]
        self._taints = Column(node.spec.taints for node in self.objects)
        self.label = lru_cache(CACHED_VECTORS)(self._label)
        self.allocatable = lru_cache(CACHED_VECTORS)(self._allocatable)
        self.matching = lru_cache(CACHED_VECTORS)(self._matching)
        self.selected_by = lru_cache(CACHED_VECTORS)(self._selected_by)
        self.untolerated = lru_cache(CACHED_VECTORS)(self._untolerated)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def resources(self) -> list[str]:
        return sorted({name for each in self._amounts for name, amount in each.items() if amount})

    def _label(self, key: str) -> Column[str]:
        return Column(node.metadata.labels.get(key) for node in self.objects)

    def _allocatable(self, resource: str) -> Floats:
        return np.array([each.get(resource, 0) for each in self._amounts], float)

    def _meeting(self, requirement: Requirement) -> Mask:
        column = self.label(requirement.key)
        if requirement.operator == "In":
            verdicts = np.zeros(column.absent + 1, bool)
            verdicts[[column.code_of[value] for value in requirement.values if value in column.code_of]] = True
        else:
            verdicts = np.array([accepts(requirement, value) for value in (*column.values, None)])
        return verdicts[column.codes]

    def _matching(self, selector: Selector) -> Mask:
        mask = self.everywhere
        for requirement in selector:
            mask = mask & self._meeting(requirement)
        return mask

    def named(self, names: Iterable[str]) -> Mask:
        mask = ~self.everywhere
        mask[[self.index[name] for name in names if name in self.index]] = True
        return mask

    def in_term(self, term: NodeSelectorTerm) -> Mask:
        if not term.match_expressions and not term.match_fields:
            return ~self.everywhere
        mask = self.matching(term.match_expressions)
        for field in term.match_fields:  # metadata.name is the only field that can be selected on.
            mask = mask & (self.named(field.values) == (field.operator == "In"))
        return mask

    def _selected_by(self, selector: NodeSelector) -> Mask:
        mask = ~self.everywhere
        for term in selector.node_selector_terms:
            mask |= self.in_term(term)
        return mask

    def wanted_by(self, spec: PodSpec) -> Mask:
        """The nodes that pass a pod's nodeSelector and required node affinity."""
        mask = self.matching(equal_to(spec.node_selector)) if spec.node_selector else self.everywhere
        rules = spec.affinity and spec.affinity.node_affinity
        return mask & self.selected_by(rules.required) if rules and rules.required else mask

    def _untolerated(self, tolerations: tuple[Toleration, ...], effects: tuple[str, ...]) -> NDArray[np.int32]:
        """How many taints with these effects each node has that are not tolerated."""
        counts = [len(untolerated(taints, tolerations, effects)) for taints in self._taints.values]
        return np.array(counts, np.int32)[self._taints.codes]


def untolerated(taints: Iterable[Taint], tolerations: tuple[Toleration, ...], effects: tuple[str, ...]) -> list[Taint]:
    return [each for each in taints if each.effect in effects and not any(t.tolerates(each) for t in tolerations)]


def _in_search_order(nodes: Iterable[Node]) -> list[Node]:
    """By name within each zone, and one from each zone in turn."""
    zones: dict[tuple[str, str], list[Node]] = {}
    for node in sorted(nodes, key=lambda each: each.metadata.name):
        labels = node.metadata.labels
        zone = labels.get(LEGACY_REGION, labels.get(REGION, "")), labels.get(LEGACY_ZONE, labels.get(ZONE, ""))
        zones.setdefault(zone, []).append(node)
    return [node for node in chain.from_iterable(zip_longest(*zones.values())) if node is not None]
