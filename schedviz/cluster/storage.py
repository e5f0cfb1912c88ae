"""A cluster's storage objects, by name."""

from msgspec.structs import replace

from schedviz.cluster import caveats
from schedviz.cluster.objects.pod import PodObject, Volume
from schedviz.cluster.objects.storage import (
    CSIDriver,
    CSINode,
    CSIStorageCapacity,
    PersistentVolume,
    PersistentVolumeClaim,
    StorageClass,
    VolumeAttachment,
)
from schedviz.cluster.snapshot import Snapshot


def claim_name(pod: PodObject, volume: Volume) -> str | None:
    if volume.ephemeral:
        return f"{pod.name}-{volume.name}"
    return volume.persistent_volume_claim.claim_name if volume.persistent_volume_claim else None


class Storage:
    def __init__(self, snapshot: Snapshot) -> None:
        self.claims = {each.key: each for each in snapshot.all(PersistentVolumeClaim) if not each.is_manifest}
        """By NS/NAME. New claims join once they are admitted."""
        self.volumes = snapshot.by_key(PersistentVolume)
        self.classes = snapshot.by_key(StorageClass)
        self.csi_nodes = snapshot.by_key(CSINode)
        self.drivers = snapshot.by_key(CSIDriver)
        self.capacities = snapshot.all(CSIStorageCapacity)
        self.attachments = snapshot.all(VolumeAttachment)
        self._dump_has_claims = bool(self.claims)
        defaults = sorted((each for each in self.classes.values() if each.is_default), key=_newest_first)
        self._default_class = defaults[0].name if defaults else None

    def with_default_class(self, claim: PersistentVolumeClaim) -> PersistentVolumeClaim:
        if claim.class_name or claim.spec.storage_class_name is not None:
            return claim
        return replace(claim, spec=replace(claim.spec, storage_class_name=self._default_class))

    def binds_late(self, claim: PersistentVolumeClaim) -> bool:
        found = self.classes.get(claim.class_name)
        return found is not None and found.volume_binding_mode == "WaitForFirstConsumer" and not claim.spec.volume_name

    def caveat(self, key: str, pod: PodObject) -> str | None:
        """What keeps us from judging this pod's claim as the real scheduler would, if anything."""
        claim, is_running = self.claims.get(key), bool(pod.spec.node_name) and not pod.is_manifest
        if claim is None:
            left_out = is_running or (pod.metadata.uid and not self._dump_has_claims)
            return caveats.VOLUMES_MISSING if left_out else caveats.CLAIM_NOT_FOUND
        if claim.is_bound:
            if claim.spec.volume_name in self.volumes:
                return None
            left_out = is_running or (claim.metadata.uid and not self.volumes)
            return caveats.VOLUMES_MISSING if left_out else caveats.CLAIM_NOT_FOUND
        if claim.class_name and not self.classes and (claim.metadata.uid or pod.metadata.uid):
            return caveats.VOLUMES_MISSING
        return caveats.CLAIM_NOT_PROVISIONED if claim.is_manifest and not self.binds_late(claim) else None


def _newest_first(storage_class: StorageClass) -> tuple[float, str]:
    return -storage_class.metadata.created, storage_class.name
