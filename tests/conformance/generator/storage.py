"""Builders of storage classes, volumes and claims."""

from tests.conformance.generator.objects import ZONE, make, name_of, requirement

DRIVER = "disk.csi.example.com"
NO_PROVISIONER = "kubernetes.io/no-provisioner"
ONCE, MANY, ONCE_POD = "ReadWriteOnce", "ReadWriteMany", "ReadWriteOncePod"
LATE = "WaitForFirstConsumer"


def add_usual_classes(c):
    two_zones = [{"matchLabelExpressions": [{"key": ZONE, "values": ["zone-a", "zone-b"]}]}]
    add_class(c, "eager", DRIVER, "Immediate")
    add_class(c, "local", NO_PROVISIONER)
    add_class(c, "zonal", DRIVER, allowedTopologies=two_zones)


def add_class(c, name, provisioner, mode=LATE, **fields):
    return c.add(make("StorageClass", name, provisioner=provisioner, volumeBindingMode=mode, **fields))


def add_csi_node(c, node, limits):
    """`limits` is the most volumes by driver; None is no limit."""
    drivers = [
        {"name": driver, "nodeID": name_of(node)} | ({} if count is None else {"allocatable": {"count": count}})
        for driver, count in limits.items()
    ]
    return c.add(make("CSINode", name_of(node), spec={"drivers": drivers}))


def add_volume(c, name, storage_class, size="10Gi", near=None, access=ONCE):
    """An available volume; `near` is the label and value of the nodes that reach it."""
    spec = {
        "capacity": {"storage": size},
        "accessModes": [access],
        "storageClassName": storage_class,
        "csi": {"driver": DRIVER, "volumeHandle": name},
    }
    if near:
        term = {"matchExpressions": [requirement(near[0], "In", [near[1]])]}
        spec["nodeAffinity"] = {"required": {"nodeSelectorTerms": [term]}}
    return c.add(make("PersistentVolume", name, status={"phase": "Available"}, spec=spec))


def claim_spec(storage_class, size="10Gi", access=ONCE):
    return {"accessModes": [access], "storageClassName": storage_class, "resources": {"requests": {"storage": size}}}


def add_claim(c, pod, storage_class, size="10Gi", access=ONCE):
    """A new claim, mounted by the pod."""
    name = f"{next_volume_name(pod)}-{name_of(pod)}"
    spec = claim_spec(storage_class, size, access)
    claim = c.add(make("PersistentVolumeClaim", name, pod["metadata"]["namespace"], spec=spec))
    mount_claim(pod, name)
    return claim


def bind(claim, volume):
    reserve(volume, claim)
    volume["status"] = {"phase": "Bound"}
    claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
    claim["spec"]["volumeName"] = name_of(volume)
    claim["status"] = {"phase": "Bound"}


def reserve(volume, claim):
    volume["spec"]["claimRef"] = {"name": name_of(claim), "namespace": claim["metadata"]["namespace"]}


def add_bound_claim(c, pod, storage_class="zonal", near=None, access=ONCE):
    claim = add_claim(c, pod, storage_class, access=access)
    volume = add_volume(c, f"pv-{name_of(claim).removeprefix('data-')}", storage_class, near=near, access=access)
    bind(claim, volume)
    return claim, volume


def next_volume_name(pod):
    return "data" + str(len(pod["spec"].get("volumes", [])) or "")


def mount(pod, source):
    volume = {"name": next_volume_name(pod), **source}
    pod["spec"].setdefault("volumes", []).append(volume)
    return volume


def mount_claim(pod, name):
    mount(pod, {"persistentVolumeClaim": {"claimName": name}})


def share_claim(pod, claim):
    """Only for a pod that has no claim yet: it moves to the claim's namespace."""
    pod["metadata"]["namespace"] = claim["metadata"]["namespace"]
    mount_claim(pod, name_of(claim))
