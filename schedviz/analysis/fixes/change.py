"""One change that may help, before it is proved."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

from schedviz.analysis.fixes.results import FixKind
from schedviz.analysis.scenario.merging import Plain, difference, plain
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.meta import Object
from schedviz.cluster.objects.pod import PodSpec

Edit = Callable[[PodSpec], PodSpec]
"""Made to a pod for the scenario and to its workload's template for the command. Those differ by what admission
added, so an edit finds its field by content, never by position."""


class Cost(IntEnum):
    """How invasive a change is. Changes of one sort differ by fractions."""

    SLIGHT = 1
    TOLERATION = 3
    LOOSER_RULE = 4
    PREFERENCE = 5
    ANOTHER_WORKLOAD = 6
    CLUSTER = 7
    EVICTION = 9
    NEW_NODES = 10
    DRASTIC = 16
    LAST_RESORT = 50
    """From here on, offered only if nothing sounder works."""
    SLIVER = 75
    DESPERATE = 100


@dataclass(frozen=True, slots=True)
class Change:
    kind: FixKind
    cost: float
    description: str
    variant: str = ""
    """Of each kind and variant, only the least invasive that works is offered."""
    edits: tuple[tuple[str, Edit], ...] = ()
    """To pods, by NS/NAME."""
    steps: tuple[Plain, ...] = ()
    """To all else."""
    commands: tuple[str, ...] = ()
    """For `steps`."""
    caveats: tuple[str, ...] = ()
    otherwise: "Change | None" = None
    """What to try if the pods ahead in the queue use this up."""

    @property
    def family(self) -> tuple[str, str]:
        return self.kind, self.variant


def patch_step(target: Object, merge: Plain) -> Plain:
    scope = {"namespace": target.namespace} if target.NAMESPACED else {}
    return {"patch": {"kind": target.kind, **scope, "name": target.name, "merge": merge}}


def edited(spec: PodSpec, edits: Iterable[Edit]) -> PodSpec:
    for edit in edits:
        spec = edit(spec)
    return spec


def edits_by_pod(changes: Iterable[Change]) -> dict[str, list[Edit]]:
    edits: dict[str, list[Edit]] = {}
    for key, edit in (each for change in changes for each in change.edits):
        edits.setdefault(key, []).append(edit)
    return edits


def comparable(before: PodSpec, after: PodSpec) -> tuple[Plain, Plain]:
    """As plain data. An emptied nodeSelector stays, so that a patch names the labels that it removes."""
    return plain(before), ({"nodeSelector": {}} if before.node_selector else {}) | plain(after)


def steps_of(changes: tuple[Change, ...], cluster: Cluster) -> list[Plain]:
    steps = [step for change in changes for step in change.steps]
    for key, edits in edits_by_pod(changes).items():
        pod = cluster.pod_by_key[key].source
        if merge := difference(*comparable(pod.spec, edited(pod.spec, edits))):
            steps.append(patch_step(pod, {"spec": merge}))
    return steps
