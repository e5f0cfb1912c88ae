"""Bring a pod's resources within a LimitRange and what a quota wants stated, or widen the range."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from schedviz.analysis.diagnosis.refusals import is_out_of_range, unstated_in
from schedviz.analysis.fixes.change import Change, Cost, patch_step
from schedviz.analysis.fixes.commands.json_patch import json_patch
from schedviz.analysis.fixes.commands.kubectl import kubectl, patching
from schedviz.analysis.fixes.cuts import is_exact
from schedviz.analysis.fixes.situation import Situation
from schedviz.analysis.scenario.merging import plain
from schedviz.cluster.admission.limit_ranges import subjects_of, with_range_defaults
from schedviz.cluster.defaults import with_defaults
from schedviz.cluster.objects.pod import Container, PodSpec, Resources
from schedviz.cluster.objects.policy import Limit, LimitRange, ResourceQuota
from schedviz.cluster.quantity import Quantities, Quantity, parse_quantity
from schedviz.cluster.requests import ASSUMED_REQUESTS


def mend_resources(situation: Situation) -> Iterator[Change]:
    pod, message = situation.pod, situation.pod.rejection or ""
    ranges = [each for each in situation.cluster.snapshot.all(LimitRange) if each.namespace == pod.template.namespace]
    spec = with_defaults(pod.source.spec, situation.cluster.release)
    for each in ranges:
        spec = with_range_defaults(spec, each)
    yield from _conform(situation, spec, [limit for each in ranges for limit in each.spec.limits])
    if is_out_of_range(message):
        for each in ranges:
            yield from _widen(each, spec)


def _must_state(situation: Situation) -> set[str]:
    """The quota's names for what every container must state."""
    pod, quotas = situation.pod, situation.cluster.snapshot.by_key(ResourceQuota)
    unstated = unstated_in(pod.rejection or "")
    quota = quotas.get(f"{pod.template.namespace}/{unstated.quota}") if unstated else None
    return set(quota.spec.hard or quota.status.hard) if quota else set()


def _conforming(stated: Resources, bounds: list[Limit], must_state: set[str]) -> Resources:
    requests, limits = dict(stated.requests), dict(stated.limits)
    for name, assumed in ASSUMED_REQUESTS.items():
        if must_state & {name, f"requests.{name}", f"limits.{name}"}:
            requests.setdefault(name, assumed)
        if f"limits.{name}" in must_state:
            limits.setdefault(name, requests[name])
    for name, request in requests.items():
        if is_exact(name) or limits.get(name, request) < request:
            limits[name] = request
    for bound in bounds:
        for side in (requests, limits):
            side |= {name: least for name, least in bound.min.items() if side.get(name, least) < least}
            side |= {name: most for name, most in bound.max.items() if most < side.get(name, most)}
        for name, ratio in bound.max_limit_request_ratio.items():
            if (asked := requests.get(name) or ASSUMED_REQUESTS.get(name)) is not None:
                most = Quantity(asked.milli * ratio.milli // 1000, asked.notation)
                requests[name], limits[name] = asked, min(limits.get(name, most), most)
    return Resources(requests, limits)


def _changed(old: Quantities, new: Quantities) -> Quantities:
    return {name: parse_quantity(str(each)) for name, each in new.items() if old.get(name) != each}


def _stating(new: dict[str, Resources], spec: PodSpec) -> PodSpec:
    def stated(container: Container) -> Container:
        old, added = container.resources, new.get(container.name, Resources())
        return replace(container, resources=Resources(old.requests | added.requests, old.limits | added.limits))

    return replace(
        spec, containers=tuple(map(stated, spec.containers)), init_containers=tuple(map(stated, spec.init_containers))
    )


def _conform(situation: Situation, spec: PodSpec, limits: list[Limit]) -> Iterator[Change]:
    bounds, must_state = [each for each in limits if each.type == "Container"], _must_state(situation)
    new, sentences, is_guess, is_cut = {}, [], False, False
    for container in spec.containers + spec.init_containers:
        name, old = container.name, container.resources
        mended = _conforming(old, bounds, must_state)
        new[name] = added = Resources(_changed(old.requests, mended.requests), _changed(old.limits, mended.limits))
        sentences += [f"Set the {key} request of `{name}` to {each}." for key, each in added.requests.items()]
        sentences += [f"Set the {key} limit of `{name}` to {each}." for key, each in added.limits.items()]
        is_guess |= bool(added.requests.keys() - old.requests.keys() or added.limits.keys() - old.limits.keys())
        is_cut |= any(each.milli * 2 < old.limits.get(key, each).milli for key, each in added.limits.items())
    if sentences:
        yield Change(
            "request",
            Cost.DRASTIC if is_cut else Cost.SLIGHT + 1,
            " ".join(sentences),
            "admission",
            ((situation.pod.key, partial(_stating, new)),),
            caveats=("Amounts that the pod did not state are only a start: measure what it uses.",) * is_guess,
        )


def _admitting(limit: Limit, subjects: list[Resources]) -> Limit:
    least, most, ratios = dict(limit.min), dict(limit.max), dict(limit.max_limit_request_ratio)
    for stated in subjects:
        requests, limits = stated.requests, stated.limits
        least = {name: min(each, requests[name]) for name, each in least.items() if name in requests}
        most = {name: max(each, limits[name]) for name, each in most.items() if name in limits}
        ratios = {
            name: max(each, Quantity(1000 * math.ceil(limits[name].milli / requests[name].milli)))
            if limits[name].milli * 1000 > each.milli * requests[name].milli
            else each
            for name, each in ratios.items()
            if name in limits and name in requests and requests[name].milli
        }
    return replace(limit, min=least, max=most, max_limit_request_ratio=ratios)


def _widen(limit_range: LimitRange, spec: PodSpec) -> Iterator[Change]:
    old, subjects, key = limit_range.spec.limits, subjects_of(spec), limit_range.key
    new = tuple(_admitting(each, subjects.get(each.type, [])) for each in old)
    sentences = []
    for before, after in zip(plain(old), plain(new), strict=True):
        for bound, kind in ((each, before["type"]) for each in ("min", "max", "maxLimitRequestRatio")):
            for name, was in before.get(bound, {}).items():
                if (now := after.get(bound, {}).get(name)) is None:
                    sentences.append(f"In the LimitRange {key}, drop `{bound}.{name}` for a {kind}.")
                elif now != was:
                    sentences.append(
                        f"In the LimitRange {key}, change `{bound}.{name}` for a {kind} from {was} to {now}."
                    )
    if sentences:
        operations = json_patch(plain(old), plain(new), "/spec/limits")
        yield Change(
            "limit-range",
            Cost.CLUSTER,
            " ".join(sentences),
            key,
            steps=(patch_step(limit_range, {"spec": {"limits": plain(new)}}),),
            commands=(
                kubectl("patch", "LimitRange", limit_range.namespace, limit_range.name, *patching("json", operations)),
            ),
            caveats=(f"That applies to every new pod in {limit_range.namespace}.",),
        )
