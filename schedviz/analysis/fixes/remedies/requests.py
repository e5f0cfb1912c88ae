"""Lower a request to what a node has free."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from schedviz.analysis.fixes.change import Change, Cost
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.admission.limit_ranges import check_pod
from schedviz.cluster.admission.refusal import Forbidden
from schedviz.cluster.objects.pod import Container, PodSpec, Resources
from schedviz.cluster.objects.policy import LimitRange
from schedviz.cluster.pods import Amounts, Pod
from schedviz.cluster.quantity import Quantity, amounts, is_bytes, parse_quantity
from schedviz.cluster.requests import is_extended, pod_requests

_MEBI, _GIBI = 1024**2, 1024**3
# From which amount on, the step to round down to.
_CPU_STEPS = ((10_000, 500), (1000, 100), (500, 50), (10, 10), (0, 1))
_BYTE_STEPS = (
    (16 * _GIBI, _GIBI),
    (4 * _GIBI, 256 * _MEBI),
    (_GIBI, 64 * _MEBI),
    (256 * _MEBI, 16 * _MEBI),
    (0, _MEBI),
)


class Cut(NamedTuple):
    container: str | None
    """None for the pod-level request."""
    resource: str
    old: Quantity
    new: Quantity


def _rounded(resource: str, amount: int) -> int:
    if resource.startswith("hugepages-"):
        try:
            step = parse_quantity(resource.removeprefix("hugepages-")).value or 1
        except ValueError:
            step = 1
    else:
        steps = _CPU_STEPS if resource == "cpu" else _BYTE_STEPS if is_bytes(resource) else ((0, 1),)
        step = next(step for least, step in steps if max(amount, 0) >= least)
    return amount - amount % step


def _quantity(resource: str, amount: int) -> Quantity:
    milli = amount if resource == "cpu" else amount * 1000
    return parse_quantity(str(Quantity(milli, "binary" if is_bytes(resource) else "decimal")))


def _within(wanted: dict[str, int], most: int, resource: str) -> dict[str, int]:
    """The largest container gives way alone if that leaves it at least half; otherwise all do, in proportion."""
    total = sum(wanted.values())
    if total <= most:
        return wanted
    largest = max(wanted, key=wanted.__getitem__)
    if (left := wanted[largest] - (total - most)) * 2 >= wanted[largest]:
        return wanted | {largest: _rounded(resource, left)}
    scaled = {name: _rounded(resource, each * most // total) or min(each, 1) for name, each in wanted.items()}
    return scaled | {largest: _rounded(resource, most - sum(scaled.values()) + scaled[largest])}


def _cuts(spec: PodSpec, resource: str, room: int) -> list[Cut] | None:
    """What brings the pod's whole request down to `room`; None if something would have to go to zero."""
    most, cuts = room - amounts(spec.overhead).get(resource, 0), []
    if spec.resources and resource in spec.resources.requests:
        most = _rounded(resource, most)
        cuts.append(Cut(None, resource, spec.resources.requests[resource], _quantity(resource, max(most, 0))))
    if most <= 0:
        return None
    everyone = spec.containers + spec.init_containers
    old = {each.name: amounts(each.resources.requests).get(resource, 0) for each in everyone}
    lasting = [*spec.containers, *(each for each in spec.init_containers if each.is_sidecar)]
    new, sidecars = _within({each.name: old[each.name] for each in lasting}, most, resource), 0
    for each in spec.init_containers:
        if each.is_sidecar:
            sidecars += new[each.name]
        elif old[each.name] > most - sidecars:
            new[each.name] = _rounded(resource, most - sidecars)
    for each in everyone:
        if (amount := new.get(each.name, old[each.name])) < old[each.name]:
            if amount <= 0:
                return None
            cuts.append(Cut(each.name, resource, each.resources.requests[resource], _quantity(resource, amount)))
    return cuts


def is_exact(resource: str) -> bool:
    """Whether its request and its limit must be equal."""
    return is_extended(resource) or resource.startswith("hugepages-")


def _with_cuts(cuts: list[Cut], spec: PodSpec) -> PodSpec:
    def lowered(stated: Resources, name: str | None) -> Resources:
        new = {cut.resource: cut.new for cut in cuts if cut.container == name}
        return Resources(stated.requests | new, stated.limits | {k: v for k, v in new.items() if is_exact(k)})

    def each_of(containers: tuple[Container, ...]) -> tuple[Container, ...]:
        return tuple(replace(each, resources=lowered(each.resources, each.name)) for each in containers)

    return replace(
        spec,
        containers=each_of(spec.containers),
        init_containers=each_of(spec.init_containers),
        resources=spec.resources and lowered(spec.resources, None),
    )


def _sentence(cut: Cut, spec: PodSpec) -> str:
    name, resource, old, new = cut.container, cut.resource, cut.old, cut.new
    if name is None:
        return f"Lower the pod-level {resource} request from {old} to {new}."
    if any(each.name == name and not each.is_sidecar for each in spec.init_containers):
        return f"Lower the {resource} request of the init container `{name}` from {old} to {new}."
    if is_exact(resource):
        return f"Lower the {resource} request and limit of `{name}` from {old} to {new}."
    return f"Lower the {resource} request of `{name}` from {old} to {new}."


def _is_admitted(situation: Situation, pod: Pod, cuts: list[Cut]) -> bool:
    """A pod from a cluster is not admitted again in a run, but its replacement will be."""
    try:
        for each in situation.cluster.snapshot.all(LimitRange):
            if each.namespace == pod.template.namespace:
                check_pod(_with_cuts(cuts, pod.template.spec), each)
    except Forbidden:
        return False
    return True


def _caveats(cuts: list[Cut]) -> Iterator[str]:
    resources = {cut.resource for cut in cuts}
    if "memory" in resources:
        yield "A pod that uses more memory than it requests is among the first to be evicted when its node runs short."
    if "cpu" in resources:
        yield "On a busy node, the pod gets CPU in proportion to its request."
    yield from (f"The program must be able to work with less {name}." for name in sorted(resources) if is_exact(name))


def _cost(cuts: list[Cut]) -> float:
    share = min(cut.new.milli / cut.old.milli for cut in cuts)
    if share >= 1 / 2:
        # A job written for four GPUs does not simply run on three.
        base = Cost.ANOTHER_WORKLOAD if any(is_exact(cut.resource) for cut in cuts) else Cost.SLIGHT
    else:
        base = Cost.DRASTIC if share >= 1 / 4 else Cost.SLIVER if share >= 1 / 10 else Cost.DESPERATE
    return base + 2 * (1 - share)


def lower_to(situation: Situation, room: Amounts) -> Iterator[Change]:
    """Bring the pod's requests down to `room`."""
    pod, cuts = situation.pod, []
    for resource, amount in sorted(room.items()):
        if not (found := _cuts(situation.spec, resource, amount)):
            return
        cuts += found
    if cuts and _is_admitted(situation, pod, cuts):
        description = " ".join(_sentence(cut, situation.spec) for cut in cuts)
        edits = ((pod.key, partial(_with_cuts, cuts)),)
        yield Change("request", _cost(cuts), description, edits=edits, caveats=tuple(_caveats(cuts)))


def lower_requests(situation: Situation, node: int) -> Iterator[Change]:
    wanted = situation.pod.template.requests
    room = {name: int(most[node]) for name, most in situation.shortages.items() if most[node] < wanted[name]}
    yield from lower_to(situation, room)
    for neighbour in situation.state.pods_on(node):
        if neighbour.template.spec.init_containers:
            yield from _lower_init_container(situation, neighbour, {name: wanted[name] - room[name] for name in room})


def _lower_init_container(situation: Situation, neighbour: Pod, lacking: Amounts) -> Iterator[Change]:
    """An init container holds its request for as long as its pod runs, though it has finished."""
    spec, cuts = neighbour.template.spec, []
    sidecars = tuple(each for each in spec.init_containers if each.is_sidecar)
    in_use = amounts(pod_requests(replace(spec, init_containers=sidecars)))
    for resource, amount in sorted(lacking.items()):
        room = neighbour.template.requests.get(resource, 0) - amount
        if room < in_use.get(resource, 0) or not (found := _cuts(spec, resource, room)):
            return
        cuts += found
    if cuts and _is_admitted(situation, neighbour, cuts):
        lead = f"Free what an init container of {neighbour.key} holds even after it has finished."
        description = " ".join([lead, *(_sentence(cut, spec) for cut in cuts)])
        cost = Cost.ANOTHER_WORKLOAD + 1 - min(cut.new.milli / cut.old.milli for cut in cuts)
        yield Change("request", cost, description, "neighbour", ((neighbour.key, partial(_with_cuts, cuts)),))
