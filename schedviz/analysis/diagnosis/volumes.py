"""Volumes that keep a pod off nodes: where they are, that there are none to be had, or that another pod has them."""

from collections.abc import Iterator
from itertools import combinations

from schedviz.analysis.diagnosis.results import Blocker
from schedviz.analysis.diagnosis.scene import Place, Scene, keys
from schedviz.analysis.diagnosis.words import named
from schedviz.cluster.node_table import LEGACY_ZONE, ZONE, Mask
from schedviz.engine.plugins.node_volume_limits import DriverAbsent, TooManyVolumes
from schedviz.engine.plugins.volume_binding import MadeElsewhere, NoVolume, OutOfReach
from schedviz.engine.plugins.volume_restrictions import ClaimMounted, DiskMounted
from schedviz.engine.plugins.volume_supply import CANNOT_PROVISION
from schedviz.engine.plugins.volume_zone import Elsewhere

Located = OutOfReach | Elsewhere


def _where(cause: Located) -> str:
    if isinstance(cause, Elsewhere):
        return " or ".join(f"`{each}`" for each in cause.places)
    labels = cause.volume.metadata.labels  # An in-tree disk may have no node affinity but its zone label.
    places = cause.places or labels.get(ZONE) or labels.get(LEGACY_ZONE)
    return f"`{places}`" if places else "an empty node affinity"


def _reaches(scene: Scene) -> dict[Located, Mask]:
    return {
        each.why: each.why.reach if isinstance(each.why, OutOfReach) else ~each.nodes
        for each in scene.objections
        if isinstance(each.why, Located)
    }


def out_of_reach(scene: Scene, cause: Located, place: Place) -> Iterator[Blocker]:
    reaches, claim = _reaches(scene), cause.claim
    if not reaches[cause].any():
        text = f"The volume of its claim `{claim.name}` is tied to {_where(cause)}, where the cluster has no node."
        yield Blocker("volume-unreachable", text, claims=[claim.key])
        return
    for one, other in combinations([each for each in reaches if reaches[each].any()], 2):
        if one.claim is not other.claim and not (reaches[one] & reaches[other]).any():
            text = (
                f"No node can reach both of its volumes: the claim `{one.claim.name}` is tied to {_where(one)}, "
                f"and `{other.claim.name}` to {_where(other)}."
            )
            yield Blocker("volumes-apart", text, claims=[one.claim.key, other.claim.key])
            return
    text = f"On {place}, the volume of its claim `{claim.name}` is out of reach: it is tied to {_where(cause)}."
    names = scene.names(reaches[cause])
    note = f"It can be reached from {named(names, reaches[cause].sum())}."
    yield Blocker("volume-elsewhere", text, [note], nodes=names, claims=[claim.key])


def made_elsewhere(scene: Scene, cause: MadeElsewhere, place: Place) -> Iterator[Blocker]:
    name, claims = cause.claim.name, [cause.claim.key]
    if cause.node in scene.nodes.index:
        text = f"The volume of its claim `{name}` is being made for `{cause.node}`, so it cannot go on {place}."
        yield Blocker("volume-elsewhere", text, nodes=[cause.node], claims=claims)
    else:
        text = f"The volume of its claim `{name}` is being made for `{cause.node}`, and the cluster has no such node."
        yield Blocker("volume-unreachable", text, claims=claims)


def no_volume(scene: Scene, cause: NoVolume, place: Place) -> Iterator[Blocker]:
    claim = cause.claim
    name, size, class_name = claim.name, claim.size, claim.class_name
    if cause.lacks_capacity:
        text = f"On {place}, the driver of `{class_name}` reports no room for the {size} of its claim `{name}`."
        yield Blocker("storage-full", text, claims=[claim.key])
        return
    text = f"On {place}, no free volume suits its claim `{name}`, which needs {size} of the class `{class_name}`."
    if scene.cluster.storage.classes[class_name].provisioner in CANNOT_PROVISION:
        note = "That class has no provisioner, so its volumes must be made by hand."
    else:
        note = "The `allowedTopologies` of that class let no volume be made there."
    yield Blocker("no-volume", text, [note], claims=[claim.key])


def claim_mounted(scene: Scene, cause: ClaimMounted, place: Place) -> Iterator[Blocker]:
    users, count = scene.counted_by(cause.users, place.nodes)
    name = cause.key.partition("/")[2]
    text = f"Its claim `{name}` is ReadWriteOncePod, and already in use by {named(keys(users), count)}."
    yield Blocker("claim-in-use", text, pods=keys(users), claims=[cause.key])


def disk_mounted(scene: Scene, cause: DiskMounted, place: Place) -> Iterator[Blocker]:
    users, count = scene.counted_by(cause.users, place.nodes)
    text = f"On {place}, its {cause.kind} `{cause.disk}` is already mounted by {named(keys(users), count)}."
    yield Blocker("disk-in-use", text, pods=keys(users))


def too_many(scene: Scene, cause: TooManyVolumes, place: Place) -> Iterator[Blocker]:
    node = min(place.nodes.nonzero()[0].tolist(), key=(cause.attached + cause.new - cause.limits).item)
    name = scene.nodes.names[node]
    text = (
        f"On {place}, `{cause.driver}` cannot attach enough volumes: `{name}` has {cause.attached[node]} "
        f"of at most {cause.limits[node]}, and the pod needs {cause.new[node]} more."
    )
    yield Blocker("attach-limit", text, nodes=[name])


def driver_absent(scene: Scene, cause: DriverAbsent, place: Place) -> Iterator[Blocker]:
    yield Blocker("driver-absent", f"On {place}, the CSI driver `{cause.driver}` of its volumes is not installed.")
