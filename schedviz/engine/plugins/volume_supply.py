"""Where a claim that binds late can get a volume: one that exists, or one that a provisioner would make."""

import numpy as np

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.node_table import Column, Ints, Mask
from schedviz.cluster.objects.meta import NodeSelector, NodeSelectorTerm, Requirement
from schedviz.cluster.objects.storage import PersistentVolume, PersistentVolumeClaim, StorageClass
from schedviz.cluster.quantity import LARGEST_AMOUNT, ZERO, Quantity
from schedviz.cluster.selectors import Selector, compile_selector, matches
from schedviz.engine.arrays import Runs, ranks_within
from schedviz.engine.framework import remembered

CANNOT_PROVISION = ("", "kubernetes.io/no-provisioner")


def reach(cluster: Cluster, required: NodeSelector | None) -> Mask:
    """Upstream checks a volume against a node's labels alone, so a test of its name always passes."""
    terms = required.node_selector_terms if required else ()
    if required is None or any(term.match_fields and not term.match_expressions for term in terms):
        return cluster.nodes.everywhere
    return cluster.nodes.selected_by(NodeSelector(tuple(NodeSelectorTerm(term.match_expressions) for term in terms)))


class VolumeSupply:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster, storage = cluster, cluster.storage
        unbound = {key for key, claim in storage.claims.items() if not claim.spec.volume_name}
        self.volumes = sorted(
            (each for each in storage.volumes.values() if _claimant(each) in unbound or not each.spec.claim_ref),
            key=lambda each: (each.size.milli, each.name),
        )
        """Those that an unbound claim could get, smallest first."""
        self.none = len(self.volumes)
        """The index that stands for no volume."""
        self.promised = {key: index for index, each in enumerate(self.volumes) if (key := _claimant(each))}
        self.sizes = np.array([min(each.size.value, LARGEST_AMOUNT) for each in self.volumes], np.int64)
        # Volumes with the same node affinity make a pool, whose nodes stand together in `_pool_nodes`.
        self._pool = Column(each.required_nodes or "anywhere" for each in self.volumes).codes
        _, firsts = np.unique(self._pool, return_index=True)
        reaches = [reach(cluster, self.volumes[first].required_nodes).nonzero()[0] for first in firsts]
        self._pool_nodes = np.concatenate([np.zeros(0, np.int64), *reaches])
        self._nodes_of = Runs(
            np.repeat(np.arange(len(reaches)), np.array([len(each) for each in reaches], np.int64)), len(reaches)
        )
        self._of_kind = remembered(self._volumes_of_kind)
        self._capacity = remembered(self._capacity_for)

    def _volumes_of_kind(
        self, class_name: str, mode: str, attributes: str, access: frozenset[str], selector: Selector
    ) -> Mask:
        return np.array(
            [
                _is_like(each, class_name, mode, attributes)
                and not each.spec.claim_ref
                and each.status.phase in ("Available", "")
                and access.issubset(each.spec.access_modes)
                and matches(selector, each.metadata.labels)
                for each in self.volumes
            ],
            bool,
        )

    def smallest(self, claim: PersistentVolumeClaim, given: int | None, taken: Mask, chosen: list[Ints]) -> Ints:
        """(n_nodes,) the volume that the claim would get on each node, with `chosen` gone to the pod's other claims."""
        spec = claim.spec
        kind = (claim.class_name, spec.volume_mode, spec.volume_attributes_class_name)
        if given is None and (promised := self.promised.get(claim.key)) is not None:
            volume = self.volumes[promised]
            reference = volume.spec.claim_ref
            is_current = reference is not None and reference.uid in ("", claim.metadata.uid)
            given = promised if is_current and _is_like(volume, *kind) and not volume.size < claim.size else None
        if given is not None:
            return np.where(reach(self._cluster, self.volumes[given].required_nodes), given, self.none)
        selector = compile_selector(spec.selector) if spec.selector else ()
        suitable = self._of_kind(*kind, frozenset(spec.access_modes), selector) & ~taken
        volumes = (suitable & (self.sizes >= min(claim.size.value, LARGEST_AMOUNT))).nonzero()[0]
        volumes = volumes[self._pool[volumes].argsort(kind="stable")]
        volumes = volumes[ranks_within(self._pool[volumes]) <= len(chosen)]  # No node needs more from one pool.
        places, entries = self._nodes_of.of(self._pool[volumes])
        offered, nodes = volumes[places], self._pool_nodes[entries]
        for earlier in chosen:
            offered = np.where(earlier[nodes] == offered, self.none, offered)
        best = np.full(len(self._cluster.nodes), self.none)
        np.minimum.at(best, nodes, offered)
        return best

    def provisions_on(self, storage_class: StorageClass) -> Mask:
        nodes = self._cluster.nodes
        if storage_class.provisioner in CANNOT_PROVISION:
            return ~nodes.everywhere
        allowed = ~nodes.everywhere if storage_class.allowed_topologies else nodes.everywhere
        for term in storage_class.allowed_topologies:
            if selector := tuple(Requirement(each.key, "In", each.values) for each in term.match_label_expressions):
                allowed = allowed | nodes.matching(selector)
        return allowed

    def _tracks_capacity(self, claim: PersistentVolumeClaim) -> bool:
        storage = self._cluster.storage
        driver = storage.drivers.get(storage.classes[claim.class_name].provisioner)
        return bool(driver and driver.spec.storage_capacity and "storage" in claim.spec.resources.requests)

    def has_room(self, claim: PersistentVolumeClaim) -> Mask:
        return self.reported_capacity(claim) >= 0 if self._tracks_capacity(claim) else self._cluster.nodes.everywhere

    def reported_capacity(self, claim: PersistentVolumeClaim) -> Ints:
        """(n_nodes,) the capacity of a pool that could make the claim's volume, or -1 if the driver reports none."""
        return self._capacity(claim.class_name if self._tracks_capacity(claim) else None, claim.size)

    def _capacity_for(self, class_name: str | None, size: Quantity) -> Ints:
        capacity = np.full(len(self._cluster.nodes), -1)
        for each in self._cluster.storage.capacities:
            limit = each.maximum_volume_size or each.capacity
            if each.storage_class_name == class_name and limit and limit.value >= size.value:
                served = self._cluster.nodes.matching(compile_selector(each.node_topology))
                capacity[served] = min((each.capacity or ZERO).value, LARGEST_AMOUNT)
        return capacity


def _claimant(volume: PersistentVolume) -> str | None:
    return f"{volume.spec.claim_ref.namespace}/{volume.spec.claim_ref.name}" if volume.spec.claim_ref else None


def _is_like(volume: PersistentVolume, class_name: str, mode: str, attributes: str) -> bool:
    kind = (volume.class_name, volume.spec.volume_mode, volume.spec.volume_attributes_class_name)
    return kind == (class_name, mode, attributes) and not volume.metadata.deletion_timestamp
