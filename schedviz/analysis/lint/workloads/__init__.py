"""Rules about pods. Each speaks once for a workload, however many replicas it has."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from schedviz.analysis.lint.results import MOST_OF_A_CODE, Finding
from schedviz.analysis.lint.workloads import images, placement, resources, usage
from schedviz.analysis.lint.workloads.subjects import Surroundings, Workload
from schedviz.cluster.messages import counted, some_of

_RULES = (
    images.short_names,
    placement.bypass,
    placement.costly_anti_affinity,
    placement.missing_keys,
    resources.invalid,
    resources.limit_ratios,
    resources.millibytes,
    resources.no_requests,
)


def check_workload(workload: Workload, surroundings: Surroundings) -> list[Finding]:
    """Where its pods differ, as during a rollout, a code's findings are about the most numerous kind that has any."""
    findings = list(usage.under_requested(workload, surroundings))
    for rule in _RULES:
        first: list[Finding] = []
        pods = 0
        for variant in workload.variants:
            if found := list(rule(variant, surroundings)):
                first, pods = first or found, pods + len(variant.pods)
        findings += [replace(each, pods=pods) for each in first]
    return [replace(each, objects=(workload.key,)) for each in findings]


def check_workloads(workloads: Iterable[Workload], surroundings: Surroundings) -> list[Finding]:
    """Whoever runs a cluster seldom writes its system pods, so short of an error they get one line for each code."""
    findings, of_system = [], defaultdict[str, dict[str, Finding]](dict)
    for workload in workloads:
        for each in check_workload(workload, surroundings):
            if workload.is_system and each.severity != "error":
                of_system[each.code].setdefault(workload.name, each)
            else:
                findings.append(each)
    return findings + [_folded(by_name) for by_name in of_system.values()]


def _folded(by_name: dict[str, Finding]) -> Finding:
    names = sorted(by_name, key=lambda name: -by_name[name].pods)
    example, others = by_name[names[0]], names[1:]
    if not others:
        return replace(example, severity="info")
    return replace(
        example,
        severity="info",
        message=f"{example.message} Among system pods and DaemonSets, the like holds for "
        f"{counted(len(others), 'more workload')}: {some_of(others)}.",
        objects=tuple(by_name[name].objects[0] for name in names[:MOST_OF_A_CODE]),
        pods=sum(each.pods for each in by_name.values()),
    )
