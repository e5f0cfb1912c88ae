"""Loosen a pod's nodeSelector and node affinity, or give a node the labels that they ask for."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from schedviz.analysis.diagnosis.labels import required_terms
from schedviz.analysis.fixes.change import Change, Cost, patch_step
from schedviz.analysis.fixes.commands.kubectl import kubectl
from schedviz.analysis.fixes.platforms import IMAGES_MUST_SUIT, PLATFORM_LABEL
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.node_table import HOSTNAME
from schedviz.cluster.objects.meta import Labels, NodeSelector, NodeSelectorTerm, Requirement
from schedviz.cluster.objects.pod import PodSpec
from schedviz.cluster.selectors import Selector, accepts, describe, equal_to

_NAME = "metadata.name"
# These state facts, which a kubelet, a cloud or a device plugin sets. To change one would be to lie.
_FACT = re.compile(
    r"(?!node-role\.kubernetes\.io/(?!control-plane|master))([\w.-]+\.)?"
    r"(kubernetes\.io|k8s\.io|nvidia\.com|amd\.com|intel\.com|google\.com|gke\.io|amazonaws\.com|aws\.com|k8s\.aws"
    r"|azure\.com|karpenter\.sh)/"
)

Rewrites = dict[Requirement, Requirement | None]


def _unmet(selector: Selector, labels: Labels) -> Selector:
    return tuple(each for each in selector if not accepts(each, labels.get(each.key)))


def _in_the_way(situation: Situation, node: int) -> tuple[Labels, Selector, NodeSelectorTerm | None, Selector]:
    """The node's labels; what it lacks of the nodeSelector; the term that it is nearest to; what it lacks of that."""
    target = situation.nodes.objects[node]
    labels = target.metadata.labels | {_NAME: target.name}
    lacking = {
        term: _unmet(term.match_expressions + term.match_fields, labels)
        for term in required_terms(situation.spec)
        if term != NodeSelectorTerm()  # An empty term matches no node.
    }
    nearest = min(lacking, key=lambda term: len(lacking[term]), default=None)
    return labels, _unmet(equal_to(situation.spec.node_selector), labels), nearest, lacking[nearest] if nearest else ()


def _loosened(requirement: Requirement, value: str | None) -> Requirement | None:
    """The least change that accepts the value; None to drop it."""
    if value is not None and requirement.operator == "In" and requirement.key not in (_NAME, HOSTNAME):
        return replace(requirement, values=(*requirement.values, value))
    rest = tuple(each for each in requirement.values if each != value)
    return replace(requirement, values=rest) if requirement.operator == "NotIn" and rest else None


def without_selectors(dropped: Selector, spec: PodSpec) -> PodSpec:
    keys = {each.key for each in dropped}
    return replace(spec, node_selector={key: each for key, each in spec.node_selector.items() if key not in keys})


def _rewritten(dropped: Selector, target: NodeSelectorTerm | None, rewrites: Rewrites, spec: PodSpec) -> PodSpec:
    spec = without_selectors(dropped, spec)
    if not rewrites or not spec.affinity or not spec.affinity.node_affinity:
        return spec

    def rewrite(selector: Selector) -> Selector:
        return tuple(filter(None, (rewrites.get(each, each) for each in selector)))

    required: NodeSelector | None = spec.affinity.node_affinity.required
    for place, term in enumerate(terms := required_terms(spec)):
        if (
            target
            and term.match_expressions == target.match_expressions
            and term.match_fields in ((), target.match_fields)
        ):
            new = NodeSelectorTerm(rewrite(term.match_expressions), rewrite(term.match_fields))
            required = None if new == NodeSelectorTerm() else NodeSelector((*terms[:place], new, *terms[place + 1 :]))
            break
    rules = replace(spec.affinity.node_affinity, required=required)
    return replace(spec, affinity=replace(spec.affinity, node_affinity=rules))


def loosen(situation: Situation, node: int) -> Iterator[Change]:
    labels, dropped, term, unmet = _in_the_way(situation, node)
    if situation.is_pinned or not (dropped or unmet):
        return
    rewrites = {each: _loosened(each, labels.get(each.key)) for each in unmet}
    sentences = [f"Drop `{describe(dropped)}` from the nodeSelector."] if dropped else []
    for old, new in rewrites.items():
        if new:
            sentences.append(f"Widen the node affinity from `{describe((old,))}` to `{describe((new,))}`.")
        else:
            sentences.append(f"Drop `{describe((old,))}` from the required node affinity.")
    cost = Cost.LOOSER_RULE + (len(dropped) + len(unmet) + [*rewrites.values()].count(None)) / 10
    caveats: tuple[str, ...] = ()
    if any(PLATFORM_LABEL.match(each.key) for each in dropped + unmet):
        cost += Cost.LAST_RESORT
        caveats = (IMAGES_MUST_SUIT,)
    edits = ((situation.pod.key, partial(_rewritten, dropped, term, rewrites)),)
    yield Change("node-affinity", cost, " ".join(sentences), edits=edits, caveats=caveats)


def label(situation: Situation, node: int) -> Iterator[Change]:
    labels, from_selector, _, from_term = _in_the_way(situation, node)
    target, unmet = situation.nodes.objects[node], from_selector + from_term
    is_possible = all(each.operator in ("In", "Exists") and each.key != _NAME for each in unmet)
    if not unmet or not is_possible or any(_FACT.match(each.key) for each in unmet):
        return
    new = {each.key: each.values[0] if each.values else "true" for each in reversed(unmet)}
    pairs = [f"{key}={value}" for key, value in sorted(new.items())]
    lost = [f"`{key}={labels[key]}`" for key in sorted(new) if key in labels]
    caveats = [f"Do this only if it is true of {target.name}: other pods may select on the same label."]
    if lost:
        caveats.append(f"This replaces {', '.join(lost)}, on which other pods may depend.")
    yield Change(
        "label",
        (Cost.LAST_RESORT if lost else Cost.CLUSTER) + len(new) / 10,
        f"Label {target.name} with `{', '.join(pairs)}`.",
        steps=(patch_step(target, {"metadata": {"labels": new}}),),
        commands=(kubectl("label", "Node", "", target.name, *["--overwrite"] * bool(lost), "--", *pairs),),
        caveats=tuple(caveats),
    )


def loosen_or_label(situation: Situation, node: int) -> Iterator[Change]:
    yield from loosen(situation, node)
    yield from label(situation, node)
