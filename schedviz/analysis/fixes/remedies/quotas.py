"""Raise a ResourceQuota that refuses a pod, or ask for no more than it has left."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schedviz.analysis.fixes.change import Change, Cost, patch_step
from schedviz.analysis.fixes.commands.kubectl import kubectl, patching
from schedviz.analysis.fixes.remedies.requests import lower_to
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.policy import ResourceQuota
from schedviz.cluster.quantity import ZERO, Quantities, Quantity, amounts, parse_quantity
from schedviz.cluster.requests import add

_MEBI, _READABLE = 1024**2, 8
_EXCEEDED = re.compile(r" is forbidden: exceeded quota: (\S+), requested: (\S+), used: (\S+), limited: \S+$")


class _Excess(NamedTuple):
    quota: str
    requested: Quantities
    used: Quantities


def _excess(message: str | None) -> _Excess | None:
    """From the API server's message, whose form is fixed."""
    if not (found := _EXCEEDED.search(message or "")):
        return None
    try:
        requested, used = (
            {name: parse_quantity(amount) for name, _, amount in (each.partition("=") for each in listed.split(","))}
            for listed in found.groups()[1:]
        )
    except ValueError:  # A resource's name that no API server would take.
        return None
    return _Excess(found[1], requested, used)


def _hard(cluster: Cluster, key: str) -> Quantities:
    quota = cluster.snapshot.by_key(ResourceQuota)[key]
    return quota.spec.hard or quota.status.hard


def _rounded_up(amount: Quantity) -> Quantity:
    """A sum of bytes in several notations is hard to read."""
    is_odd = len(str(amount)) > _READABLE and amount.value > _MEBI
    return Quantity(-(-amount.value // _MEBI) * _MEBI * 1000, "binary") if is_odd else amount


def mend_quota(situation: Situation, original: Cluster) -> Iterator[Change]:
    """`situation` may follow an earlier raise that was not enough, which this one then includes."""
    pod, cluster = situation.pod, situation.cluster
    if pod.template.refusal or not (excess := _excess(pod.rejection)):
        return
    key = f"{pod.template.namespace}/{excess.quota}"
    quota, hard, old = cluster.snapshot.by_key(ResourceQuota)[key], _hard(cluster, key), _hard(original, key)
    left = {name.removeprefix("requests."): hard[name] - excess.used[name] for name in excess.requested}
    if left.keys() <= pod.template.requests.keys():
        yield from lower_to(situation, amounts(left))

    needed, ahead = add(excess.used, excess.requested), 0
    for other in cluster.pods[: pod.index]:
        theirs = _excess(other.rejection) if other.template.namespace == quota.namespace else None
        if theirs and theirs.quota == excess.quota and (shared := theirs.requested.keys() & needed.keys()):
            needed, ahead = add(needed, {name: theirs.requested[name] for name in shared}), ahead + 1
    needed = {name: _rounded_up(each) for name, each in needed.items()}
    raised = {name: each for name, each in sorted((hard | needed).items()) if each != old.get(name, ZERO)}
    merge = {
        "spec": {"hard": {name: str(each) for name, each in (raised if quota.spec.hard else old | raised).items()}}
    }
    yield Change(
        "quota",
        Cost.CLUSTER,
        " ".join(f"Raise `{name}` in the quota {key} from {old[name]} to {each}." for name, each in raised.items()),
        key,
        steps=(patch_step(quota, merge),),
        commands=(kubectl("patch", quota.kind, quota.namespace, quota.name, *patching("merge", merge)),),
        caveats=("That includes what the pods refused before this one ask for, since they get it first.",)
        * bool(ahead),
    )
