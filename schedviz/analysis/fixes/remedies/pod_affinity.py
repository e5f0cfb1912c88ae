"""Turn required pod affinity or anti-affinity into a preference: the pod's own, or a neighbour's that repels it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from schedviz.analysis.fixes.change import Change, Cost
from schedviz.analysis.fixes.label_keys import without_merged_keys
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.cluster import NOWHERE
from schedviz.cluster.messages import some_of
from schedviz.cluster.objects.pod import PodAffinityRules, PodAffinityTerm, PodSpec, PreferredPods
from schedviz.cluster.pods import Pod, Template
from schedviz.cluster.selectors import compile_selector, describe
from schedviz.engine.plugins.affinity_terms import NO_TERMS, Term, TermIndex

Side = Literal["pod_affinity", "pod_anti_affinity"]

_STRONGEST = 100
_MOST_NEIGHBOURS = 50
_MOST_WORKLOADS = 3


def _required(spec: PodSpec, side: Side) -> tuple[PodAffinityTerm, ...]:
    rules: PodAffinityRules | None = getattr(spec.affinity, side, None)
    return rules.required if rules else ()


def _preferring(side: Side, terms: Sequence[PodAffinityTerm], spec: PodSpec) -> PodSpec:
    as_written = [without_merged_keys(each) for each in terms]
    moved = [each for each in _required(spec, side) if without_merged_keys(each) in as_written]
    if not moved or not spec.affinity:
        return spec
    rules: PodAffinityRules = getattr(spec.affinity, side)
    relaxed = PodAffinityRules(
        tuple(each for each in rules.required if each not in moved),
        (*rules.preferred, *(PreferredPods(_STRONGEST, each) for each in moved)),
    )
    return replace(spec, affinity=replace(spec.affinity, **{side: relaxed}))


def _listed(terms: Sequence[PodAffinityTerm]) -> str:
    selectors = (describe(compile_selector(without_merged_keys(each).label_selector)) for each in terms)
    return ", ".join(f"`{text}` ({each.topology_key})" for text, each in zip(selectors, terms, strict=True))


def prefer_affinity(situation: Situation, node: int) -> Iterator[Change]:
    """One pod must match all the terms, so which of them is at fault is left to the engine."""
    terms = _required(situation.spec, "pod_affinity")
    for chosen in [*([each] for each in terms[:3] if terms[1:]), list(terms)]:
        yield Change(
            "pod-affinity",
            Cost.PREFERENCE + len(chosen) / 10,
            f"Make the affinity to {_listed(chosen)} preferred instead of required.",
            edits=((situation.pod.key, partial(_preferring, "pod_affinity", chosen)),),
            caveats=("The pod may then run far from the pods that it wants to be near.",),
        )


def _in_domain(situation: Situation, templates: Sequence[Template], key: str, node: int) -> list[Pod]:
    column, pods = situation.nodes.label(key), situation.cluster.pods_of(templates)
    homes = situation.state.node_of[pods]
    near = pods[(homes != NOWHERE) & (column.codes[homes] == column.codes[node]) & column.present[node]]
    return [situation.cluster.pods[each] for each in near[: _MOST_NEIGHBOURS + 1].tolist()]


def _stated(index: TermIndex, template: Template) -> Iterator[tuple[Term, PodAffinityTerm]]:
    return zip(index.own.get(template, NO_TERMS).apart, _required(template.spec, "pod_anti_affinity"), strict=True)


def _repelling(situation: Situation, node: int) -> dict[Pod, list[PodAffinityTerm]]:
    """The terms that keep the pod off the node, by the pod that states them."""
    index, pod = situation.cluster.derived(TermIndex), situation.pod
    found: dict[Pod, list[PodAffinityTerm]] = {}
    for term, stated in _stated(index, pod.template):
        if _in_domain(situation, index.selected_by(term), term.key, node):
            found.setdefault(pod, []).append(stated)
    for key, holders in index.selecting(pod.template).items():
        for each in holders:
            for other in _in_domain(situation, each.apart, key, node):
                found.setdefault(other, []).extend(s for term, s in _stated(index, other.template) if term == each.term)
    return found


def prefer_anti_affinity(situation: Situation, node: int) -> Iterator[Change]:
    pod, found = situation.pod, _repelling(situation, node)
    neighbours = [each for each in found if each is not pod]
    # Replicas get the pod's own change from their workload.
    others = [
        each for each in neighbours if pod not in found or (each.template.workload or each) != pod.template.workload
    ]
    workloads = {each.template.workload or each for each in others}
    if not found or len(neighbours) > _MOST_NEIGHBOURS or len(workloads) > _MOST_WORKLOADS:
        return
    sentences = (
        [f"Make the anti-affinity to {_listed(found[pod])} preferred instead of required."] if pod in found else []
    )
    if others:
        names = some_of([each.key for each in others])
        sentences.append(f"In {names}, make the anti-affinity that repels this pod preferred instead of required.")
    caveats = ["Pods that were to be kept apart may then share a node or a zone, and fail together."]
    if running := [each.key for each in neighbours if each.source.spec.node_name and each.template.owner]:
        caveats.append(f"The old rule holds until {some_of(running)} is replaced; if the rollout stalls, delete that.")
    yield Change(
        "anti-affinity",
        (Cost.ANOTHER_WORKLOAD if others else Cost.PREFERENCE) + len(workloads) / 2 + len(found) / 100,
        " ".join(sentences),
        edits=tuple((each.key, partial(_preferring, "pod_anti_affinity", terms)) for each, terms in found.items()),
        caveats=tuple(caveats),
    )
