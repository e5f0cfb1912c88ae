"""In-tree cloud disks are served by CSI drivers now, on the nodes whose CSINode says so."""

from typing import NamedTuple

from msgspec.structs import replace

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.node_table import LEGACY_REGION, LEGACY_ZONE, REGION, ZONE, Mask
from schedviz.cluster.objects.meta import NodeSelector, NodeSelectorTerm, Requirement
from schedviz.cluster.objects.storage import Disk, DiskSources, PersistentVolume

_MIGRATED = "storage.alpha.kubernetes.io/migrated-plugins"


class Migration(NamedTuple):
    field: str
    plugin: str
    driver: str
    zone_label: str | None = None
    """The driver's own, if the scheduler goes by that."""


MIGRATIONS = (
    Migration("aws_elastic_block_store", "kubernetes.io/aws-ebs", "ebs.csi.aws.com", "topology.ebs.csi.aws.com/zone"),
    Migration("azure_disk", "kubernetes.io/azure-disk", "disk.csi.azure.com"),
    Migration("cinder", "kubernetes.io/cinder", "cinder.csi.openstack.org", "topology.cinder.csi.openstack.org/zone"),
    Migration("gce_persistent_disk", "kubernetes.io/gce-pd", "pd.csi.storage.gke.io", "topology.gke.io/zone"),
    Migration("portworx_volume", "kubernetes.io/portworx-volume", "pxd.portworx.com"),
)


def in_tree_disk(source: DiskSources) -> tuple[Migration, Disk] | None:
    return next(((each, getattr(source, each.field)) for each in MIGRATIONS if getattr(source, each.field)), None)


def migrated_nodes(cluster: Cluster) -> dict[str, Mask]:
    """By in-tree plugin."""
    notes = {
        name: each.metadata.annotations.get(_MIGRATED, "").split(",")
        for name, each in cluster.storage.csi_nodes.items()
    }
    return {
        each.plugin: cluster.nodes.named(name for name in notes if each.plugin in notes[name]) for each in MIGRATIONS
    }


def migrated_affinity(volume: PersistentVolume, zone_label: str) -> NodeSelector | None:
    """The volume's node affinity as a migrated node sees it: with its zone under `zone_label`."""
    stated = volume.required_nodes
    terms = stated.node_selector_terms if stated else ()
    keys, labels = {each.key for term in terms for each in term.match_expressions}, volume.metadata.labels
    zone = next((key for known in (keys, labels) for key in (ZONE, LEGACY_ZONE) if key in known), ZONE)
    renamed = {zone: zone_label} | ({LEGACY_REGION: REGION} if zone == LEGACY_ZONE else {})
    added = (
        (Requirement(zone_label, "In", tuple(labels[zone].split("__"))),) if zone in labels and zone not in keys else ()
    )
    if not terms and not added:
        return stated
    return NodeSelector(
        tuple(
            NodeSelectorTerm(
                (*(replace(each, key=renamed.get(each.key, each.key)) for each in term.match_expressions), *added)
            )
            for term in terms or (NodeSelectorTerm(),)
        )
    )
