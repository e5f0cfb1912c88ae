"""Lift a pod's scheduling gates, or raise its priority."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from schedviz.analysis.fixes.change import Change, Cost
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.objects.pod import PodSpec
from schedviz.cluster.objects.policy import PriorityClass

_HIGHEST_FOR_USERS = 1_000_000_000
_FOR_DAEMONS = "system-node-critical"
_MOST_CLASSES = 3


def lift_gates(situation: Situation) -> Iterator[Change]:
    if gates := ", ".join(f"`{each.name}`" for each in situation.spec.scheduling_gates):
        yield Change(
            "gate",
            Cost.SLIGHT,
            f"Remove {gates} from the scheduling gates.",
            edits=((situation.pod.key, lambda spec: replace(spec, scheduling_gates=())),),
            caveats=("Whatever set a gate, such as a job queue, means to lift it when the pod's turn comes.",),
        )


def in_class(name: str, spec: PodSpec) -> PodSpec:
    """Admission fills in the number and the policy."""
    return replace(spec, priority_class_name=name, priority=None, preemption_policy=None)


def raise_priority(situation: Situation) -> Iterator[Change]:
    """That is how a DaemonSet is meant to get room on a full node. For any other pod it only moves the problem."""
    pod = situation.pod
    classes = sorted(situation.cluster.snapshot.all(PriorityClass), key=lambda each: each.value)
    names = [each.name for each in classes if pod.template.priority < each.value <= _HIGHEST_FOR_USERS][:_MOST_CLASSES]
    if situation.is_pinned and situation.spec.priority_class_name != _FOR_DAEMONS:
        names.append(_FOR_DAEMONS)
    cost = Cost.EVICTION if pod.is_tied_to_node else Cost.LAST_RESORT + Cost.DRASTIC
    for rank, name in enumerate(names):
        yield Change(
            "priority",
            cost + rank / 10,
            f"Give the pod the PriorityClass `{name}`.",
            edits=((pod.key, partial(in_class, name)),),
            caveats=("It then goes ahead of pods of lower priority, and may evict them.",),
        )
