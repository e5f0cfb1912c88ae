"""Keep two pods from mounting what only one may: an in-tree disk on one node, or a ReadWriteOncePod claim anywhere."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.pods import Pod, Template
from schedviz.engine.framework import Args, Cause, FilterPlugin, PreFilterPlugin, Rejection, remembered
from schedviz.engine.state import State
from schedviz.engine.tally import Tally
from schedviz.engine.view import View

_IN_USE = (
    "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod"
)


def _disks(template: Template) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Each disk's identity, and whether this mount of it can be shared."""
    for volume in template.spec.volumes:
        if disk := volume.gce_persistent_disk:
            yield ("GCE disk", disk.pd_name), disk.read_only
        elif disk := volume.aws_elastic_block_store:
            yield ("EBS volume", disk.volume_id), False
        elif disk := volume.iscsi:
            yield ("iSCSI target", disk.iqn), disk.read_only
        elif disk := volume.rbd:
            for monitor in disk.monitors:
                yield ("RBD image", f"{disk.pool}/{disk.image}", monitor), disk.read_only


def _mounts(cluster: Cluster) -> dict[Hashable, list[tuple[Template, bool]]]:
    """By disk or claim."""
    mounts: dict[Hashable, list[tuple[Template, bool]]] = defaultdict(list)
    for template in cluster.templates:
        if template.spec.volumes:
            for what, shareable in (*_disks(template), *((claim, False) for claim in template.claims)):
                mounts[what].append((template, shareable))
    return mounts


class DiskMounted(Cause):
    kind: str
    disk: str
    users: Tally

    def __call__(self, node: int) -> str:
        return f"{self.kind} {self.disk} is mounted by {self.users.example(node)}"


class ClaimMounted(Cause):
    key: str
    users: Tally

    def __call__(self, node: int) -> str:
        return f"the claim {self.key} is mounted by {self.users.example(node)}"


class VolumeRestrictions(PreFilterPlugin, FilterPlugin):
    name = "VolumeRestrictions"
    reads_only_template = True

    def __init__(self, state: State, args: Args) -> None:
        super().__init__(state, args)
        self._claims = self.cluster.storage.claims
        self._rivals = remembered(self._count_rivals)

    def _count_rivals(self, what: Hashable, shareable: bool) -> Tally:
        mounts = self.cluster.derived(_mounts)[what]
        domains = self.state.whole_cluster if isinstance(what, str) else self.state.each_node
        return self.state.tally(
            ("mounting", what, shareable), domains, lambda: {each: 1 for each, too in mounts if not (shareable and too)}
        )

    def concerns(self, template: Template) -> bool:
        return bool(template.spec.volumes)

    def pre_filter(self, pod: Pod) -> str | None:
        for volume in pod.template.spec.volumes:
            if source := volume.persistent_volume_claim:
                key = f"{pod.template.namespace}/{source.claim_name}"
                if key in pod.template.claims and key not in self._claims:
                    return f'persistentvolumeclaim "{source.claim_name}" not found'
        return None

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        rivals: list[tuple[str, DiskMounted | ClaimMounted]] = [
            ("node(s) had no available disk", DiskMounted(disk[0], disk[1], self._rivals(disk, shareable)))
            for disk, shareable in _disks(pod.template)
        ]
        rivals += [
            (_IN_USE, ClaimMounted(key, self._rivals(key, False)))
            for key in pod.template.claims
            if key in self._claims and "ReadWriteOncePod" in self._claims[key].spec.access_modes
        ]
        return [Rejection(reason, view.above(why.users, 0), why, resolvable=True) for reason, why in rivals]
