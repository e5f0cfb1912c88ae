"""A node selector or node affinity that nodes do not meet, and what they have instead."""

from collections.abc import Iterator

import numpy as np

from schedviz.analysis.diagnosis.results import Blocker
from schedviz.analysis.diagnosis.scene import Place, Scene
from schedviz.analysis.diagnosis.words import NAMED, alike, listed, named
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.messages import counted
from schedviz.cluster.node_table import Mask, NodeTable
from schedviz.cluster.objects.meta import NodeSelectorTerm, Requirement
from schedviz.cluster.objects.pod import PodSpec
from schedviz.cluster.selectors import describe, equal_to
from schedviz.engine.plugins.node_affinity import Unmatched

_VALUES_SHOWN = 5


def unmatched(scene: Scene, cause: Unmatched, place: Place) -> Iterator[Blocker]:
    nodes, own = scene.nodes, _demands(scene.nodes, NodeSelectorTerm(equal_to(cause.node_selector)))
    terms = cause.rules.required.node_selector_terms if cause.rules.required else ()
    stated = [each for each in terms if each.match_expressions or each.match_fields]
    ways = (
        [own | _demands(nodes, term) for term in stated]
        if _all_of(nodes, own).any() and cause.rules.required
        else [own]
    )
    if any(_all_of(nodes, way).any() for way in ways):
        blocker = Blocker("selector", f"On {place}, its node selector or affinity is not met.")
        name = nodes.names[place.first]
        blocker.notes, blocker.nodes = [f"On `{name}`: {cause(place.first)}."], [name]
    elif not ways:
        blocker = Blocker("selector", "Its required node affinity has only empty terms, which match no node.")
    elif len(ways) == 1:
        first, *notes = _why_none(scene, ways[0])
        blocker = Blocker("selector", first, notes)
    else:
        text = f"No node meets any of the {len(ways)} alternatives in its node affinity."
        blocker = Blocker("selector", text, [note for way in ways[:NAMED] for note in _why_none(scene, way)])
    if cause.is_enforced:
        blocker.notes.append("This affinity is not in the pod: the scheduler profile's `addedAffinity` adds it.")
    yield blocker


def _demands(nodes: NodeTable, term: NodeSelectorTerm) -> dict[Requirement, Mask]:
    """Each requirement, with the nodes that meet it."""
    by_label = {each: nodes.matching((each,)) for each in term.match_expressions}
    return by_label | {each: nodes.in_term(NodeSelectorTerm((), (each,))) for each in term.match_fields}


def _all_of(nodes: NodeTable, demands: dict[Requirement, Mask]) -> Mask:
    met: Mask = np.all([nodes.everywhere, *demands.values()], axis=0)
    return met


def _why_none(scene: Scene, demands: dict[Requirement, Mask]) -> list[str]:
    if unmet := [each for each, nodes in demands.items() if not nodes.any()]:
        text = f"It requires {named(describe((each,)) for each in unmet)}, which no node meets."
        return [text, *(note for each in unmet[:NAMED] for note in label_notes(scene, each.key, each.values))]
    for each in list(demands):  # Keep only those that clash.
        rest = {other: nodes for other, nodes in demands.items() if other != each}
        demands = demands if _all_of(scene.nodes, rest).any() else rest
    shares = [f"`{describe((each,))}` ({counted(int(nodes.sum()), 'node')})" for each, nodes in demands.items()]
    return [f"It requires {listed(shares, most=len(shares))}, which no node meets together."]


def label_notes(scene: Scene, key: str, wanted: tuple[str, ...] = ()) -> list[str]:
    """What the nodes do have under a label, or under keys like it."""
    column = scene.nodes.label(key)
    if key == "metadata.name":
        return []
    if not column.values:
        if similar := alike(key, scene.cluster.derived(_label_keys)) or _same_ending(scene.cluster, key):
            return [f"No node has the label `{key}`, but some have {named(similar)}."]
        return [f"No node has the label `{key}` at all."]
    counts = dict(zip(column.values, np.bincount(column.codes).tolist(), strict=False))
    nearest = [value for each in wanted[:NAMED] for value in alike(each, column.values, 0.6)]
    values = list(dict.fromkeys(nearest + sorted(counts, key=lambda value: -counts[value])))
    shares = [f"`{value or chr(34) * 2}` ({counted(counts[value], 'node')})" for value in values[:_VALUES_SHOWN]]
    return [f"Under `{key}`, nodes have {listed(shares, len(values), _VALUES_SHOWN)}."]


def _label_keys(cluster: Cluster) -> list[str]:
    return sorted(set().union(*(node.metadata.labels for node in cluster.nodes.objects)))


def _same_ending(cluster: Cluster, key: str) -> list[str]:
    """`zone` for `topology.kubernetes.io/zone`."""
    return [each for each in cluster.derived(_label_keys) if each.rpartition("/")[2] == key.rpartition("/")[2]]


def required_terms(spec: PodSpec) -> tuple[NodeSelectorTerm, ...]:
    required = spec.affinity and spec.affinity.node_affinity and spec.affinity.node_affinity.required
    return required.node_selector_terms if required else ()


def pinned_to_nothing(scene: Scene) -> Blocker:
    fields = [field for term in required_terms(scene.pod.template.spec) for field in term.match_fields]
    names = dict.fromkeys(name for field in fields for name in field.values if field.operator == "In")
    if missing := [name for name in names if name not in scene.nodes.index]:
        text = f"It is pinned by name to {named(missing)}, and the cluster has no such node."
        return Blocker("pinned", text, plugin="NodeAffinity")
    return Blocker("pinned", "No node is left to try after PreFilter.")


def note_pinning(scene: Scene, blocker: Blocker) -> None:
    names, others = scene.names(scene.tried), counted(int((~scene.tried).sum()), "other node")
    blocker.notes.append(
        f"Its node affinity pins it to {named(names, scene.tried.sum())} by name, as a DaemonSet pins its pods. "
        f"The FailedScheduling message never says to which, and counts {others} that it was not tried on."
    )
    blocker.nodes = list(dict.fromkeys(blocker.nodes + names))
