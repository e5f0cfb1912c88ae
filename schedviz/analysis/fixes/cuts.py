"""Which of a pod's requests give way, and to what round amounts."""

from typing import NamedTuple

from msgspec.structs import replace

from schedviz.cluster.objects.pod import Container, PodSpec, Resources
from schedviz.cluster.quantity import Quantity, amounts, is_bytes, parse_quantity
from schedviz.cluster.requests import is_extended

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


def cuts_to_fit(spec: PodSpec, resource: str, room: int) -> list[Cut] | None:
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


def with_cuts(cuts: list[Cut], spec: PodSpec) -> PodSpec:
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
