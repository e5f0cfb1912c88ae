"""Claims that get their volume when their pod gets its node."""

from tests.conformance.generator import storage
from tests.conformance.generator.objects import DELETED_AT, HOST, ZONE, ZONES, make, name_of, owner_reference
from tests.conformance.generator.storage import DRIVER, MANY, ONCE

SELECTED_NODE = "volume.kubernetes.io/selected-node"
DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class"


def late_binding(c):
    """Pods with one or more unbound claims, after others that took volumes or share a claim with them."""
    _add_classes_and_volumes(c)
    claims = []
    for pod in c.pending:
        if claims and c.maybe(0.2):
            storage.share_claim(pod, c.pick(claims))
            continue
        # Sizes differ within a pod: the scheduler's sort of equal claims is not stable.
        for size in c.few(["1Gi", "8Gi", "15G", "40Gi"], 3):
            claims.append(storage.add_claim(c, pod, c.pick(["local", "local", "zonal"]), size))
        if c.maybe(0.2):
            storage.add_bound_claim(c, pod, near=(ZONE, c.zone()))


def picky_claims(c):
    """Selectors, volume and access modes, volumes that are reserved or not available, and a node already chosen."""
    _add_classes_and_volumes(c)
    volumes = c.of_kind("PersistentVolume")
    for volume in volumes:
        volume["metadata"]["labels"] = {"speed": c.pick(["fast", "slow"])}
        volume["spec"] |= c.pick([{}] * 3 + [{"volumeMode": "Block"}, {"accessModes": [ONCE, MANY]}])
        match c.pick(["available"] * 9 + ["released", "going", "reserved"]):
            case "released":
                volume["status"]["phase"] = "Released"
            case "going":
                volume["metadata"] |= {"deletionTimestamp": DELETED_AT, "finalizers": ["example.com/hold"]}
            case "reserved":
                volume["spec"]["claimRef"] = {"namespace": "default", "name": "another"}
    for pod in c.pending:
        claim = storage.add_claim(c, pod, c.pick(["local", "local", "zonal"]), c.pick(["1Gi", "15G"]))
        fast = {"selector": {"matchLabels": {"speed": "fast"}}}
        claim["spec"] |= c.pick([{}, {}, fast, {"volumeMode": "Block"}, {"accessModes": [MANY]}])
        if c.maybe(0.15):
            claim["metadata"]["annotations"] = {SELECTED_NODE: c.node_name()}
        elif c.maybe(0.2):
            storage_class, size = claim["spec"]["storageClassName"], c.pick(["5Gi", "50Gi"])
            volume = storage.add_volume(c, f"kept-{name_of(pod)}", storage_class, size, near=(HOST, c.node_name()))
            storage.reserve(volume, claim)


def default_class(c):
    """Claims that name no class, or name it by the old annotation."""
    _add_classes_and_volumes(c)
    if c.maybe(0.85):
        c.pick(c.of_kind("StorageClass"))["metadata"]["annotations"] = {DEFAULT_CLASS: "true"}
    for pod in c.pending:
        claim = storage.add_claim(c, pod, c.pick(["", "local", "zonal"]), "1Gi")
        if c.maybe(0.7):
            named = claim["spec"].pop("storageClassName")
            if named and c.maybe(0.4):
                claim["metadata"]["annotations"] = {"volume.beta.kubernetes.io/storage-class": named}


def storage_capacity(c):
    """A driver that publishes how much it can still provision, and where."""
    storage.add_usual_classes(c)
    storage.add_class(c, "pooled", DRIVER)
    c.add(make("CSIDriver", DRIVER, spec={"storageCapacity": c.maybe(0.9)}))
    places = [{"matchLabels": {HOST: name_of(node)}} for node in c.nodes]
    places += [{"matchLabels": {ZONE: zone}} for zone in ZONES]
    for i, place in enumerate(c.some(places, 0.7) + c.some([{}, None], 0.15)):
        room = {"capacity": c.pick(["0", "5Gi", "20Gi", "1Ti"])}
        room = c.pick([room] * 4 + [room | {"maximumVolumeSize": c.pick(["2Gi", "50Gi"])}, {}])
        room |= {"storageClassName": c.pick(["pooled", "pooled", "zonal"])}
        room |= {} if place is None else {"nodeTopology": place}
        c.add(make("CSIStorageCapacity", f"room-{i}", "default", **room))
    for pod in c.pending:
        for size in c.few(["1Gi", "5Gi", "15G", "40Gi"], 2):
            storage.add_claim(c, pod, c.pick(["pooled", "pooled", "zonal"]), size)


def ephemeral_volumes(c):
    """Claims made from a pod's own template, or in the way of it."""
    _add_classes_and_volumes(c)
    c.pick(c.of_kind("StorageClass"))["metadata"]["annotations"] = {DEFAULT_CLASS: "true"}
    for pod in c.some(c.running, 0.5):
        claim = _ephemeral_claim(pod, storage.claim_spec("zonal"))
        pod["metadata"]["uid"] = f"uid-{name_of(pod)}"
        claim["metadata"]["ownerReferences"] = [owner_reference("Pod", name_of(pod), pod["metadata"]["uid"])]
        storage.bind(c.add(claim), storage.add_volume(c, f"pv-{name_of(pod)}", "zonal"))
    for pod in c.some(c.pending, 0.9):
        for size in c.few(["1Gi", "8Gi", "40Gi"], 2):
            spec = storage.claim_spec(c.pick(["local"] * 4 + ["zonal"] * 4 + ["eager"]), size)
            if c.maybe(0.15):
                del spec["storageClassName"]
            claim = _ephemeral_claim(pod, spec)
            if c.maybe(0.07):
                c.add(claim)  # of that name, but not the pod's own


def _ephemeral_claim(pod, spec):
    volume = storage.mount(pod, {"ephemeral": {"volumeClaimTemplate": {"spec": spec}}})
    name = f"{name_of(pod)}-{volume['name']}"
    return make("PersistentVolumeClaim", name, pod["metadata"]["namespace"], spec=dict(spec))


def _add_classes_and_volumes(c):
    storage.add_usual_classes(c)
    for node in c.nodes:
        storage.add_csi_node(c, node, {DRIVER: c.pick([2, 3, 25])})
    # No two volumes have one size: among equals the scheduler takes whichever its cache lists first.
    for size in c.rng.sample(range(2, 70), 2 * len(c.nodes)):
        near = c.pick([(HOST, c.node_name())] * 6 + [(ZONE, c.zone()), None])
        storage.add_volume(c, f"free-{size}", c.pick(["local"] * 5 + ["zonal"]), f"{size}Gi", near)
