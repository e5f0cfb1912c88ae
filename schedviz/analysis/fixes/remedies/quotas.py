"""Raise a ResourceQuota that refuses a pod, or ask for no more than it has left."""

from collections.abc import Iterator

from schedviz.analysis.diagnosis.refusals import excess_in
from schedviz.analysis.fixes.change import Change, Cost, patch_step
from schedviz.analysis.fixes.commands.kubectl import kubectl, patching
from schedviz.analysis.fixes.remedies.requests import lower_to
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.policy import ResourceQuota
from schedviz.cluster.quantity import ZERO, Quantities, Quantity, amounts
from schedviz.cluster.requests import add

_MEBI, _READABLE = 1024**2, 8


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
    if pod.template.refusal or not (excess := excess_in(pod.rejection or "")):
        return
    key = f"{pod.template.namespace}/{excess.quota}"
    quota, hard, old = cluster.snapshot.by_key(ResourceQuota)[key], _hard(cluster, key), _hard(original, key)
    left = {name.removeprefix("requests."): hard[name] - excess.used[name] for name in excess.requested}
    if left.keys() <= pod.template.requests.keys():
        yield from lower_to(situation, amounts(left))

    needed, ahead = add(excess.used, excess.requested), 0
    for other in cluster.pods[: pod.index]:
        theirs = excess_in(other.rejection or "") if other.template.namespace == quota.namespace else None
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
