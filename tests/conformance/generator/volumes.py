"""Volumes that exist already: where they are, who else holds them, and how many a node takes."""

from tests.conformance.generator import storage
from tests.conformance.generator.objects import (
    DELETED_AT,
    HOST,
    OLD_REGION,
    OLD_ZONE,
    RACK,
    REGION,
    ZONE,
    make,
    name_of,
    named_node_term,
    requirement,
)
from tests.conformance.generator.storage import DRIVER, MANY, ONCE, ONCE_POD

ISCSI = {"targetPortal": "10.0.0.9:3260", "iqn": "iqn.2026-01.com.example:a", "lun": 0}
EBS, PERSISTENT_DISK, AZURE_DISK = "ebs.csi.aws.com", "pd.csi.storage.gke.io", "disk.csi.azure.com"
IN_TREE_PLUGINS = ["kubernetes.io/aws-ebs", "kubernetes.io/gce-pd", "kubernetes.io/azure-disk"]


def volumes(c):
    storage.add_usual_classes(c)
    for node in c.nodes:
        storage.add_csi_node(c, node, {DRIVER: c.pick([1, 2, 25])})
        if c.maybe(0.5):
            size = c.pick(["5Gi", "20Gi", "100Gi"])
            storage.add_volume(c, f"local-{name_of(node)}", "local", size, near=(HOST, name_of(node)))
    exclusive = _zonal_claim(c, c.running[0], ONCE_POD)
    for pod in c.some(c.running[1:], 0.5):
        _zonal_claim(c, pod, ONCE)
    for pod in c.pending[:-1]:
        match c.pick(["bound"] * 5 + ["eager", "missing", "taken", "disk", "disk"]):
            case "bound":
                _zonal_claim(c, pod, ONCE)
            case "eager":
                storage.add_claim(c, pod, "eager")
            case "missing":
                storage.mount_claim(pod, "absent")
            case "taken":
                storage.share_claim(pod, exclusive)
            case "disk":
                storage.mount(pod, {"iscsi": ISCSI})
    storage.add_claim(c, c.pending[-1], c.pick(["local", "zonal"]))


def volume_zones(c):
    """Volumes that say by label, current or old, which zones and regions they are in."""
    storage.add_usual_classes(c)
    for pod in c.pending:
        for _ in range(c.pick([1, 1, 2])):
            _, volume = storage.add_bound_claim(c, pod)
            zone, region = c.pick([c.zone(), c.zone(), "zone-a__zone-c"]), c.pick(["east", "west", "east__west"])
            places = [(ZONE, zone), (OLD_ZONE, zone), (REGION, region), (OLD_REGION, region)]
            volume["metadata"]["labels"] = dict(c.few(places, 2))


def attach_limits(c):
    """Shared volumes count once, and a volume that is still attached counts though its pod has gone."""
    storage.add_usual_classes(c)
    for node in c.some(c.nodes, 0.9):
        storage.add_csi_node(c, node, c.pick([{DRIVER: count} for count in (0, 1, 2, 2, 3, 3, None)] + [{EBS: 1}]))
    shared = []
    for pod in c.some(c.running, 0.6) + c.pending:
        if shared and c.maybe(0.3):
            storage.share_claim(pod, c.pick(shared))
        for _ in range(c.pick([0, 1, 1, 2])):
            claim, volume = storage.add_bound_claim(c, pod, access=MANY)
            shared.append(claim)
            if c.maybe(0.3):
                _attach(c, volume, pod["spec"].get("nodeName") or c.node_name())
        if c.maybe(0.15):
            storage.mount(pod, {"csi": {"driver": DRIVER}})
    for i in range(c.between(0, 4)):
        _attach(c, storage.add_volume(c, f"left-{i}", "eager"), c.node_name())


def cloud_disks(c):
    """In-tree disks, inline and behind claims: they count toward their CSI driver's limit, and clash when inline."""
    storage.add_class(c, "gp2", IN_TREE_PLUGINS[0])
    for node in c.some(c.nodes, 0.9):
        limits = {driver: c.pick([1, 2, 25]) for driver in c.some([EBS, PERSISTENT_DISK, AZURE_DISK], 0.85)}
        csi_node = storage.add_csi_node(c, node, limits)
        if c.maybe(0.7):
            migrated = {"storage.alpha.kubernetes.io/migrated-plugins": ",".join(IN_TREE_PLUGINS)}
            csi_node["metadata"]["annotations"] = migrated
    for pod in c.some(c.running, 0.6) + c.pending:
        for _ in range(c.pick([1, 1, 2])):
            way = c.pick(["inline"] * 3 + ["bound"] * 3 + ["late"] * (pod in c.pending))
            if way == "inline":
                storage.mount(pod, c.pick([_cloud_disk(c)] * 3 + [_network_disk(c)]))
            elif way == "late":
                storage.add_claim(c, pod, "gp2")
            else:
                _, volume = storage.add_bound_claim(c, pod, "gp2", near=c.pick([None, (ZONE, c.zone())]))
                del volume["spec"]["csi"]
                volume["spec"] |= c.pick([_cloud_disk(c)] * 3 + [{"csi": {"driver": EBS, "volumeHandle": "vol-1"}}])
                volume["metadata"]["labels"] = c.pick([{}, {}, {ZONE: c.zone()}, {OLD_ZONE: c.zone()}])


def broken_claims(c):
    """Claims that are lost, going, half bound or without their volume or class, alone and together."""
    storage.add_usual_classes(c)
    for pod in c.pending:
        for _ in range(c.pick([1, 1, 2])):
            claim, volume = storage.add_bound_claim(c, pod)
            match c.pick(["sound"] * 3 + ["lost", "going", "half bound", "no volume", "no class", "classless"]):
                case "lost":
                    claim["status"]["phase"] = "Lost"
                    c.others.remove(volume)
                case "going":
                    claim["metadata"] |= {"deletionTimestamp": DELETED_AT, "finalizers": ["example.com/hold"]}
                case "half bound":
                    del claim["metadata"]["annotations"], claim["status"]
                case "no volume":
                    c.others.remove(volume)
                case "no class":
                    del claim["metadata"]["annotations"], claim["status"], claim["spec"]["volumeName"]
                    claim["spec"]["storageClassName"] = c.pick(["undefined", ""])
                    c.others.remove(volume)
                case "classless":
                    claim["spec"]["storageClassName"] = volume["spec"]["storageClassName"] = "undefined"


def odd_volumes(c):
    """Node affinity by name or in several terms, claims mounted twice or missing, and exclusive claims not yet held."""
    storage.add_usual_classes(c)
    for node in c.nodes:
        storage.add_csi_node(c, node, {DRIVER: c.pick([1, 2, 25])})
    for pod in c.some(c.running, 0.2):
        storage.mount_claim(pod, "absent")
    exclusive = []
    for pod in c.pending:
        if exclusive and c.maybe(0.25):
            storage.share_claim(pod, c.pick(exclusive))
            continue
        claim, volume = storage.add_bound_claim(c, pod, access=c.pick([ONCE, ONCE_POD]))
        in_zone = {"matchExpressions": [requirement(ZONE, c.pick(["In", "NotIn"]), [c.zone()])]}
        by_name = named_node_term(c.node_name(), c.pick(["In", "NotIn"]))
        terms = c.few([in_zone, by_name, in_zone | by_name, {"matchExpressions": [requirement(RACK, "Exists")]}], 2)
        volume["spec"]["nodeAffinity"] = {"required": {"nodeSelectorTerms": terms}}
        if claim["spec"]["accessModes"] == [ONCE_POD]:
            exclusive.append(claim)
        if c.maybe(0.3):
            storage.mount_claim(pod, name_of(claim))


def contested_volumes(c):
    """Volumes that a pod can only have by preempting their holder."""
    storage.add_usual_classes(c)
    for node in c.nodes:
        storage.add_csi_node(c, node, {DRIVER: c.pick([1, 2, 25])})
    exclusive = [storage.add_bound_claim(c, pod, access=ONCE_POD)[0] for pod in c.running[:2]]
    for pod in c.running[2:] + c.pending:
        match c.pick(["none", "bound", "bound", "disk"] + ["taken"] * (pod in c.pending)):
            case "bound":
                storage.add_bound_claim(c, pod, near=c.pick([None, (ZONE, c.zone())]))
            case "disk":
                storage.mount(pod, {"iscsi": ISCSI})
            case "taken":
                storage.share_claim(pod, c.pick(exclusive))


def _zonal_claim(c, pod, access):
    zone = c.zone()
    claim, volume = storage.add_bound_claim(c, pod, near=(ZONE, zone), access=access)
    if c.maybe(0.3):
        del volume["spec"]["nodeAffinity"]
        volume["metadata"]["labels"] = {ZONE: c.pick([zone, "zone-a__zone-b"])}
    return claim


def _attach(c, volume, node_name):
    spec = {"attacher": DRIVER, "nodeName": node_name, "source": {"persistentVolumeName": name_of(volume)}}
    c.add(make("VolumeAttachment", f"attached-{name_of(volume)}", spec=spec))


def _cloud_disk(c):
    number, read_only = c.between(1, 4), c.maybe(0.4)
    uri = f"/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/disks/disk-{number}"
    return c.pick(
        [
            {"awsElasticBlockStore": {"volumeID": f"vol-{number}", "readOnly": read_only}},
            {"awsElasticBlockStore": {"volumeID": f"aws://zone-a/vol-{number}"}},
            {"gcePersistentDisk": {"pdName": f"disk-{number}", "readOnly": read_only}},
            {"azureDisk": {"diskName": f"disk-{number}", "diskURI": uri, "kind": "Managed"}},
        ]
    )


def _network_disk(c):
    monitors = c.few(["10.0.0.1:6789", "10.0.0.2:6789", "10.0.0.3:6789"], 2)
    rbd = {"monitors": monitors, "image": "shared"} | c.pick([{}, {"pool": "rbd"}, {"pool": "fast"}])
    read_only = {"readOnly": c.maybe(0.4)}
    return c.pick([{"rbd": rbd | read_only}, {"iscsi": ISCSI | {"lun": c.between(0, 1)} | read_only}])
