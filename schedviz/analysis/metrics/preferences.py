"""How much of what pods prefer in a node, and in their neighbours, they have."""

from collections import defaultdict
from typing import NamedTuple, TypeVar

import numpy as np

from schedviz.analysis.metrics.today import lasting_and_free
from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import Ints, Mask
from schedviz.cluster.objects.meta import NodeSelectorTerm
from schedviz.cluster.pods import Template
from schedviz.engine.plugins.affinity_terms import Term, TermIndex

AnyTerm = TypeVar("AnyTerm")


class _Wishes(NamedTuple):
    """The pods that state one term, and the weight that each gives it: negative for anti-affinity."""

    pods: Ints
    weights: Ints

    def placed(self, node_of: Ints) -> "_Wishes":
        has_node = node_of[self.pods] != NOWHERE
        return _Wishes(self.pods[has_node], self.weights[has_node])


class Preferences:
    """Pods' own preferred terms; a profile's `addedAffinity` is no wish of theirs. For `Cluster.derived`."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster, terms = cluster, cluster.derived(TermIndex)
        of_nodes: dict[NodeSelectorTerm, list[tuple[Template, int]]] = defaultdict(list)
        of_pods: dict[Term, list[tuple[Template, int]]] = defaultdict(list)
        for template in cluster.templates:
            rules = template.spec.affinity and template.spec.affinity.node_affinity
            for each in rules.preferred if rules else ():
                of_nodes[each.preference].append((template, each.weight))
        for template, own in terms.own.items():
            for term, weight in own.preferred:
                of_pods[term].append((template, weight))
        self._of_nodes, self._of_pods = self._by_pod(of_nodes), self._by_pod(of_pods)
        self._selected = {term: cluster.pods_of(terms.selected_by(term)) for term in of_pods}

    def _by_pod(self, stated: dict[AnyTerm, list[tuple[Template, int]]]) -> dict[AnyTerm, _Wishes]:
        cluster, wishes = self._cluster, {}
        for term, holders in stated.items():
            templates, weights = zip(*holders, strict=True)
            pods = cluster.pods_of(templates)
            counted = cluster.derived(lasting_and_free)[pods]
            wishes[term] = _Wishes(pods[counted], np.repeat(weights, cluster.pod_counts(templates))[counted])
        return wishes

    def share_met(self, node_of: Ints) -> float:
        """By weight, among the pods that have a node. 1 if none of them prefers anything."""
        met = wished = 0
        for node_term, wishes in self._of_nodes.items():
            pods, weights = wishes.placed(node_of)
            met += int(weights[self._cluster.nodes.in_term(node_term)[node_of[pods]]].sum())
            wished += int(weights.sum())
        for term, wishes in self._of_pods.items():
            pods, weights = wishes.placed(node_of)
            met += int(abs(weights)[self._has_neighbour(term, pods, node_of) == (weights > 0)].sum())
            wished += int(abs(weights).sum())
        return met / wished if wished else 1.0

    def _has_neighbour(self, term: Term, pods: Ints, node_of: Ints) -> Mask:
        """Whether another pod that the term selects is in each pod's domain."""
        domains, selected = self._cluster.nodes.label(term.key), self._selected[term]
        selected = selected[node_of[selected] != NOWHERE]
        counts = np.bincount(domains.codes[node_of[selected]], minlength=domains.absent + 1)
        counts[domains.absent] = 0
        return counts[domains.codes[node_of[pods]]] > np.isin(pods, selected)
