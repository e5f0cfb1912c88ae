"""Which CSI volumes each pod attaches to its node, and how many each node can take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import LEGACY_ZONE, ZONE, Ints, Mask
from schedviz.cluster.objects.meta import Labels
from schedviz.cluster.objects.pod import PodObject
from schedviz.cluster.objects.storage import DiskSources
from schedviz.cluster.pods import Pod, Template
from schedviz.cluster.storage import claim_name
from schedviz.engine.plugins.csi_migration import MIGRATIONS, in_tree_disk, migrated_nodes

_UNLIMITED = 2**62
_OPT_IN = "kubernetes.io/portworx-volume"
"""The one in-tree plugin whose disks count only on nodes that say they have migrated it."""
_SUCCESSOR = {each.plugin: each.driver for each in MIGRATIONS}


class Attachable(NamedTuple):
    driver: str
    handle: str
    opt_in: str = ""


def _in_tree(source: DiskSources, labels: Labels) -> Iterator[Attachable]:
    if found := in_tree_disk(source):
        migration, disk = found
        handle = disk.disk_uri or disk.volume_id.rpartition("/")[2]
        if disk.pd_name:
            zone = labels.get(LEGACY_ZONE) or labels.get(ZONE) or "UNSPECIFIED"
            handle = f"projects/UNSPECIFIED/zones/{zone}/disks/{disk.pd_name}"
        yield Attachable(migration.driver, handle, _OPT_IN if migration.plugin == _OPT_IN else "")


def _vacated(cluster: Cluster) -> set[tuple[str, str]]:
    """The node and the volume of each pod that a replay lifted or a manifest replaced. Those get detached."""
    staying = {id(pod.source) for pod in cluster.pods if pod.node != NOWHERE}
    return {
        (pod.spec.node_name, claim.spec.volume_name)
        for pod in cluster.snapshot.all(PodObject)
        if id(pod) not in staying and not pod.is_finished
        for volume in pod.spec.volumes
        if (claim := cluster.storage.claims.get(f"{pod.namespace}/{claim_name(pod, volume)}"))
    }


class Attachments:
    def __init__(self, cluster: Cluster) -> None:
        self._storage, nodes = cluster.storage, cluster.nodes
        self.counts_on = {"": nodes.everywhere, _OPT_IN: cluster.derived(migrated_nodes)[_OPT_IN]}
        """By `Attachable.opt_in`."""
        self.limits: dict[str, Ints] = defaultdict(lambda: np.full(len(nodes), _UNLIMITED))
        self.installed: dict[str, Mask] = defaultdict(lambda: ~nodes.everywhere)
        for name in self._storage.csi_nodes.keys() & nodes.index.keys():
            for driver in self._storage.csi_nodes[name].spec.drivers:
                self.installed[driver.name][nodes.index[name]] = True
                if driver.allocatable and driver.allocatable.count is not None:
                    self.limits[driver.name][nodes.index[name]] = driver.allocatable.count
        insisting = (
            name for name, each in self._storage.drivers.items() if each.spec.prevent_pod_scheduling_if_missing
        )
        self.required_drivers = set(insisting if cluster.release.requires_csi_drivers else ())

        drivers = self.limits.keys() | self.required_drivers
        self.of_template: dict[Template, set[Attachable]] = {}
        self.users: dict[Attachable, list[Template]] = defaultdict(list)
        for template in cluster.templates if drivers else ():
            if template.spec.volumes and (own := {each for each in self._of(template) if each.driver in drivers}):
                self.of_template[template] = own
                for each in own:
                    self.users[each].append(template)

        # A VolumeAttachment can outlast the pod that it was made for.
        vacated = _vacated(cluster) if self._storage.attachments else set()
        self._recorded: dict[int, list[Attachable]] = defaultdict(list)
        for attachment in (each.spec for each in self._storage.attachments):
            volume, node = (
                self._storage.volumes.get(attachment.source.persistent_volume_name),
                nodes.index.get(attachment.node_name),
            )
            if volume and volume.spec.csi and node is not None and (attachment.node_name, volume.name) not in vacated:
                self._recorded[node].append(Attachable(attachment.attacher, volume.spec.csi.volume_handle))

    def _of(self, template: Template) -> Iterator[Attachable]:
        for inline in template.spec.volumes:
            yield from _in_tree(inline, {})
        for claim in filter(None, map(self._storage.claims.get, template.claims)):
            if volume := self._storage.volumes.get(claim.spec.volume_name):
                csi = volume.spec.csi
                yield from (
                    [Attachable(csi.driver, csi.volume_handle)]
                    if csi
                    else _in_tree(volume.spec, volume.metadata.labels)
                )
            elif storage_class := self._storage.classes.get(claim.class_name):
                maker = storage_class.provisioner
                yield Attachable(_SUCCESSOR.get(maker, maker), f"for {claim.key}", maker if maker == _OPT_IN else "")

    def _handles(self, volumes: Iterable[Attachable], driver: str, node: int) -> set[str]:
        return {each.handle for each in volumes if each.driver == driver and self.counts_on[each.opt_in][node]}

    def count(self, pods: Iterable[Pod], wanted: Iterable[Attachable], driver: str, node: int) -> tuple[int, int]:
        """How many of the driver's volumes a node with these pods has attached, and how many of `wanted` are new."""
        in_use = self._handles((each for pod in pods for each in self.of_template.get(pod.template, ())), driver, node)
        recorded = self._handles(self._recorded.get(node, ()), driver, node)
        # Upstream counts a wanted volume twice if only a VolumeAttachment has it on the node.
        return len(in_use | recorded), len(self._handles(wanted, driver, node) - in_use)
