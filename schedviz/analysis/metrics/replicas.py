"""How each workload's replicas are spread over zones and nodes."""

from functools import reduce
from operator import or_

import numpy as np

from schedviz.analysis.metrics.today import lasting_and_free
from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import FORBIDDING, LEGACY_ZONE, ZONE, Column, Ints, Mask
from schedviz.cluster.objects.pod import PodSpec

NO_WORKLOAD = -1


class Replicas:
    """The workloads that have two replicas or more. For `Cluster.derived`."""

    def __init__(self, cluster: Cluster) -> None:
        self._nodes = nodes = cluster.nodes
        owners = Column(each.workload for each in cluster.templates)
        owner_of = np.where(cluster.derived(lasting_and_free), owners.codes[cluster.template_of], owners.absent)
        several = (np.bincount(owner_of, minlength=owners.absent + 1)[:-1] > 1).nonzero()[0]
        renumbered = np.full(owners.absent + 1, NO_WORKLOAD)
        renumbered[several] = np.arange(len(several))
        self.workloads = [owners.values[code] for code in several.tolist()]
        self.workload_of: Ints = renumbered[owner_of]  # (n_pods,)
        self.zones = Column(
            each.metadata.labels.get(ZONE, each.metadata.labels.get(LEGACY_ZONE)) for each in nodes.objects
        )
        self._uncordoned = np.array([not each.spec.unschedulable for each in nodes.objects], bool)
        self._open_zones, self._row_of = self._find_open_zones(cluster)

    def _find_open_zones(self, cluster: Cluster) -> tuple[Mask, Ints]:
        """(n_distinct, n_zones) where workloads may run, and (n_workloads,) the row of each."""
        by_rules: dict[object, Mask] = {}
        stated: list[set[object]] = [set() for _ in self.workloads]
        members = (self.workload_of != NO_WORKLOAD).nonzero()[0]
        templates, first = np.unique(cluster.template_of[members], return_index=True)
        for template, workload in zip(templates.tolist(), self.workload_of[members[first]].tolist(), strict=True):
            spec = cluster.templates[template].spec
            affinity = spec.affinity and spec.affinity.node_affinity
            rules = tuple(spec.node_selector.items()), affinity and affinity.required, spec.tolerations
            if rules not in by_rules:
                by_rules[rules] = self._zones_open_to(spec)
            stated[workload].add(rules)
        distinct = Column(map(frozenset, stated))
        rows = [reduce(or_, map(by_rules.__getitem__, each)) for each in distinct.values]
        return np.array(rows, bool).reshape(len(rows), self.zones.absent), distinct.codes

    def _zones_open_to(self, spec: PodSpec) -> Mask:
        nodes = self._nodes
        allowed = nodes.wanted_by(spec) & self._uncordoned & (nodes.untolerated(spec.tolerations, FORBIDDING) == 0)
        return np.bincount(self.zones.codes[allowed], minlength=self.zones.absent + 1)[:-1] > 0

    def _placed(self, node_of: Ints) -> tuple[Ints, Ints]:
        """The workload and the node of each replica that has a node."""
        placed = (self.workload_of != NO_WORKLOAD) & (node_of != NOWHERE)
        return self.workload_of[placed], node_of[placed]

    def colocated(self, node_of: Ints) -> int:
        """The replicas beyond the first of their workload on each node."""
        workloads, nodes = self._placed(node_of)
        return len(nodes) - len(np.unique(workloads * len(self._nodes) + nodes))

    def zone_skews(self, node_of: Ints) -> Ints:
        """(n_workloads,) replicas in the fullest zone less those in the emptiest that is in use or open to them."""
        n_workloads, n_zones = len(self.workloads), self.zones.absent
        workloads, nodes = self._placed(node_of)
        zoned = self.zones.present[nodes]
        pairs, counts = np.unique(workloads[zoned] * n_zones + self.zones.codes[nodes[zoned]], return_counts=True)
        workloads, zones = np.divmod(pairs, max(n_zones, 1))
        most = np.zeros(n_workloads, np.int64)
        np.maximum.at(most, workloads, counts)
        fewest = most.copy()
        np.minimum.at(fewest, workloads, counts)
        open_and_used = np.bincount(workloads[self._open_zones[self._row_of[workloads], zones]], minlength=n_workloads)
        fewest[open_and_used < self._open_zones.sum(axis=1)[self._row_of]] = 0
        return most - fewest
