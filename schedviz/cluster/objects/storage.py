"""Volumes, claims and what storage drivers say of themselves."""

from typing import Literal

from msgspec import field

from schedviz.cluster.objects.meta import Count, Labels, LabelSelector, NodeSelector, Object, Part, Value
from schedviz.cluster.quantity import ZERO, Quantities, Quantity

_LEGACY_CLASS = "volume.beta.kubernetes.io/storage-class"


class Disk(Value, frozen=True):
    """An in-tree disk. Each kind names itself in fields of its own."""

    pd_name: str = ""
    volume_id: str = field(default="", name="volumeID")
    disk_uri: str = field(default="", name="diskURI")
    volume_path: str = ""
    iqn: str = ""
    monitors: tuple[str, ...] = ()
    pool: str = "rbd"
    image: str = ""
    read_only: bool = False


class DiskSources(Part, kw_only=True):
    """The in-tree disks, which both a pod and a PersistentVolume can name."""

    aws_elastic_block_store: Disk | None = None
    azure_disk: Disk | None = None
    cinder: Disk | None = None
    gce_persistent_disk: Disk | None = None
    iscsi: Disk | None = None
    portworx_volume: Disk | None = None
    rbd: Disk | None = None
    vsphere_volume: Disk | None = None

    @property
    def disk(self) -> Disk | None:
        return (
            self.aws_elastic_block_store
            or self.azure_disk
            or self.cinder
            or self.gce_persistent_disk
            or self.iscsi
            or self.portworx_volume
            or self.rbd
            or self.vsphere_volume
        )


class ClaimResources(Part):
    requests: Quantities = {}


class ClaimSpec(Part):
    access_modes: tuple[str, ...] = ()
    resources: ClaimResources = field(default_factory=ClaimResources)
    selector: LabelSelector | None = None
    storage_class_name: str | None = None
    volume_attributes_class_name: str = ""
    volume_mode: str = "Filesystem"
    volume_name: str = ""


class PhaseStatus(Part):
    phase: str = ""


class PersistentVolumeClaim(Object):
    spec: ClaimSpec = field(default_factory=ClaimSpec)
    status: PhaseStatus = field(default_factory=PhaseStatus)

    @property
    def class_name(self) -> str:
        return self.metadata.annotations.get(_LEGACY_CLASS, self.spec.storage_class_name or "")

    @property
    def size(self) -> Quantity:
        return self.spec.resources.requests.get("storage", ZERO)

    @property
    def is_manifest(self) -> bool:
        return not (self.metadata.uid or self.status.phase)

    @property
    def is_bound(self) -> bool:
        return bool(self.spec.volume_name) and "pv.kubernetes.io/bind-completed" in self.metadata.annotations


class ClaimReference(Part):
    name: str = ""
    namespace: str = ""
    uid: str = ""


class CsiVolume(Part):
    driver: str
    volume_handle: str = ""


class VolumeNodeAffinity(Part):
    required: NodeSelector | None = None


class VolumeSpec(DiskSources):
    access_modes: tuple[str, ...] = ()
    capacity: Quantities = {}
    claim_ref: ClaimReference | None = None
    csi: CsiVolume | None = None
    node_affinity: VolumeNodeAffinity | None = None
    storage_class_name: str = ""
    volume_attributes_class_name: str = ""
    volume_mode: str = "Filesystem"


class PersistentVolume(Object):
    NAMESPACED = False

    spec: VolumeSpec = field(default_factory=VolumeSpec)
    status: PhaseStatus = field(default_factory=PhaseStatus)

    @property
    def class_name(self) -> str:
        return self.metadata.annotations.get(_LEGACY_CLASS, self.spec.storage_class_name)

    @property
    def size(self) -> Quantity:
        return self.spec.capacity.get("storage", ZERO)

    @property
    def required_nodes(self) -> NodeSelector | None:
        return self.spec.node_affinity.required if self.spec.node_affinity else None


class TopologyRequirement(Part):
    key: str
    values: tuple[str, ...] = ()


class TopologyTerm(Part):
    match_label_expressions: tuple[TopologyRequirement, ...] = ()


class StorageClass(Object):
    GROUP, NAMESPACED = "storage.k8s.io", False

    provisioner: str = ""
    allowed_topologies: tuple[TopologyTerm, ...] = ()
    volume_binding_mode: Literal["Immediate", "WaitForFirstConsumer"] = "Immediate"

    @property
    def is_default(self) -> bool:
        notes: Labels = self.metadata.annotations
        return any(notes.get(f"storageclass.{era}kubernetes.io/is-default-class") == "true" for era in ("", "beta."))


class VolumeLimit(Part):
    count: Count | None = None


class NodeDriver(Part):
    name: str
    allocatable: VolumeLimit | None = None


class CsiNodeSpec(Part):
    drivers: tuple[NodeDriver, ...] = ()


class CSINode(Object):
    GROUP, NAMESPACED = "storage.k8s.io", False

    spec: CsiNodeSpec = field(default_factory=CsiNodeSpec)


class CsiDriverSpec(Part):
    storage_capacity: bool = False
    prevent_pod_scheduling_if_missing: bool = False


class CSIDriver(Object):
    GROUP, NAMESPACED = "storage.k8s.io", False

    spec: CsiDriverSpec = field(default_factory=CsiDriverSpec)


class CSIStorageCapacity(Object):
    GROUP = "storage.k8s.io"

    storage_class_name: str = ""
    node_topology: LabelSelector | None = None
    capacity: Quantity | None = None
    maximum_volume_size: Quantity | None = None


class AttachmentSource(Part):
    persistent_volume_name: str = ""


class AttachmentSpec(Part):
    attacher: str = ""
    node_name: str = ""
    source: AttachmentSource = field(default_factory=AttachmentSource)


class VolumeAttachment(Object):
    GROUP, NAMESPACED = "storage.k8s.io", False

    spec: AttachmentSpec = field(default_factory=AttachmentSpec)
