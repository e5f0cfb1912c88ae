"""Keep a pod off nodes that cannot attach any more of a CSI driver's volumes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import Ints
from schedviz.cluster.objects.storage import DiskSources
from schedviz.cluster.pods import Pod, Template
from schedviz.engine.framework import Args, FilterPlugin, Rejection, remembered
from schedviz.engine.state import EVERY_NODE, NodeVectors, Selection, State
from schedviz.engine.view import View

_UNLIMITED = 2**62
_MIGRATED = "storage.alpha.kubernetes.io/migrated-plugins"
# In-tree disks by their field: the plugin's name, and the CSI driver that took it over.
_IN_TREE = {
    "aws_elastic_block_store": ("kubernetes.io/aws-ebs", "ebs.csi.aws.com"),
    "azure_disk": ("kubernetes.io/azure-disk", "disk.csi.azure.com"),
    "cinder": ("kubernetes.io/cinder", "cinder.csi.openstack.org"),
    "gce_persistent_disk": ("kubernetes.io/gce-pd", "pd.csi.storage.gke.io"),
    "portworx_volume": ("kubernetes.io/portworx-volume", "pxd.portworx.com"),
}
_SUCCESSOR = dict(_IN_TREE.values())


class _Attachable(NamedTuple):
    driver: str
    handle: str
    in_tree_plugin: str = ""
    """If set, it counts only on nodes where that plugin has been migrated to the driver."""


def _in_tree(source: DiskSources) -> Iterator[_Attachable]:
    for field, (plugin, driver) in _IN_TREE.items():
        if disk := getattr(source, field):
            yield _Attachable(driver, disk.pd_name or disk.disk_uri or disk.volume_id.rpartition("/")[2], plugin)


class _Inventory:
    def __init__(self, cluster: Cluster) -> None:
        self._storage, nodes = cluster.storage, cluster.nodes
        self.limits: dict[str, Ints] = defaultdict(lambda: np.full(len(nodes), _UNLIMITED))
        self.migrated = dict.fromkeys(_SUCCESSOR, ~nodes.everywhere) | {"": nodes.everywhere}
        for name, csi_node in self._storage.csi_nodes.items():
            if (node := nodes.index.get(name)) is not None:
                for driver in csi_node.spec.drivers:
                    if driver.allocatable and driver.allocatable.count is not None:
                        self.limits[driver.name][node] = driver.allocatable.count
                for plugin in _SUCCESSOR.keys() & csi_node.metadata.annotations.get(_MIGRATED, "").split(","):
                    self.migrated[plugin][node] = True
        self.of_template: dict[Template, set[_Attachable]] = {}
        self.users: dict[_Attachable, list[Template]] = defaultdict(list)
        for template in cluster.templates if self.limits else ():
            if template.spec.volumes and (own := {each for each in self._of(template) if each.driver in self.limits}):
                self.of_template[template] = own
                for each in own:
                    self.users[each].append(template)
        self.attached_anyway: dict[int, set[_Attachable]] = defaultdict(set)
        for attachment in (each.spec for each in self._storage.attachments):
            volume = self._storage.volumes.get(attachment.source.persistent_volume_name)
            if volume and volume.spec.csi and attachment.node_name in nodes.index:
                attached = _Attachable(attachment.attacher, volume.spec.csi.volume_handle)
                self.attached_anyway[nodes.index[attachment.node_name]].add(attached)

    def _of(self, template: Template) -> Iterator[_Attachable]:
        for inline in template.spec.volumes:
            yield from _in_tree(inline)
        for claim in filter(None, map(self._storage.claims.get, template.claims)):
            if volume := self._storage.volumes.get(claim.spec.volume_name):
                csi = volume.spec.csi
                yield from [_Attachable(csi.driver, csi.volume_handle)] if csi else _in_tree(volume.spec)
            elif storage_class := self._storage.classes.get(claim.class_name):
                maker = storage_class.provisioner
                yield _Attachable(
                    _SUCCESSOR.get(maker, maker), f"for {claim.key}", maker if maker in _SUCCESSOR else ""
                )

    def counted(self, volumes: Iterable[_Attachable], driver: str, node: int) -> set[str]:
        return {each.handle for each in volumes if each.driver == driver and self.migrated[each.in_tree_plugin][node]}

    def attached(self, pods: Iterable[Pod], driver: str, node: int) -> set[str]:
        volumes = [each for pod in pods for each in self.of_template.get(pod.template, ())]
        return self.counted([*volumes, *self.attached_anyway.get(node, ())], driver, node)


class NodeVolumeLimits(FilterPlugin):
    name = "NodeVolumeLimits"
    reads_only_template = True

    def __init__(self, state: State, args: Args) -> None:
        super().__init__(state, args)
        self._inventory = self.cluster.derived(_Inventory)
        self._attached = NodeVectors(state, self._count_attached)
        self._sharers = remembered(lambda volume: self.cluster.pods_of(self._inventory.users[volume]))

    def _count_attached(self, driver: str, nodes: Selection) -> Ints:
        chosen = np.arange(len(self.nodes))[nodes].tolist()
        return np.array([len(self._inventory.attached(self.state.pods_on(node), driver, node)) for node in chosen])

    def concerns(self, template: Template) -> bool:
        return template in self._inventory.of_template

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        own = self._inventory.of_template[pod.template]
        return [self._over_limit(driver, own, view) for driver in sorted({each.driver for each in own})]

    def _over_limit(self, driver: str, own: set[_Attachable], view: View) -> Rejection:
        inventory, mine = self._inventory, [each for each in own if each.driver == driver]
        limits, attached = (
            inventory.limits[driver][view.nodes],
            self._attached.get(driver, EVERY_NODE)[view.nodes].copy(),
        )
        new = np.sum([inventory.migrated[each.in_tree_plugin][view.nodes] for each in mine], axis=0)
        # That is exact unless a node has one of these volumes already, or the view has changed its pods.
        sharing = self.state.node_of[np.concatenate([self._sharers(each) for each in mine])]
        unsure = np.isin(view.node_of_row, [*sharing[sharing != NOWHERE], *inventory.attached_anyway]) | view.altered()
        for row in (unsure & ((attached + new > limits) | view.adds_pods)).nonzero()[0].tolist():
            node = view.node_of_row.item(row)
            present = inventory.attached(view.pods_on(row), driver, node)
            attached[row], new[row] = len(present), len(inventory.counted(mine, driver, node) - present)
        why = partial(_too_many, driver, attached, new, limits)
        return Rejection("node(s) exceed max volume count", (new > 0) & (attached + new > limits), why, resolvable=True)


def _too_many(driver: str, attached: Ints, new: Ints, limits: Ints, node: int) -> str:
    return f"needs {new[node]} more of {driver}, has {attached[node]} attached of at most {limits[node]}"
