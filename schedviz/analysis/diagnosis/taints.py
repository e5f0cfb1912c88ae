"""Nodes that are closed to a pod: by a taint, or by a cordon."""

from collections import Counter
from collections.abc import Iterator

from schedviz.analysis.diagnosis.results import Blocker
from schedviz.analysis.diagnosis.scene import Place, Scene
from schedviz.analysis.diagnosis.words import NAMED, listed, named
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.node_table import FORBIDDING, Mask
from schedviz.cluster.objects.node import Taint
from schedviz.cluster.objects.pod import Toleration
from schedviz.cluster.taints import guards_the_cluster, is_transient
from schedviz.engine.plugins.node_unschedulable import Cordoned
from schedviz.engine.plugins.taint_toleration import Untolerated


def reserved_nodes(scene: Scene, cause: Untolerated) -> Mask:
    """Those with a taint that nobody should be led to tolerate: of the control plane, or of a node in trouble."""
    lenient = cause.tolerations + scene.cluster.derived(_reserving_tolerations)
    return scene.nodes.untolerated(lenient, FORBIDDING) < scene.nodes.untolerated(cause.tolerations, FORBIDDING)


def _reserving_tolerations(cluster: Cluster) -> tuple[Toleration, ...]:
    taints = {taint for node in cluster.nodes.objects for taint in node.spec.taints}
    keys = {each.key for each in taints if guards_the_cluster(each) or is_transient(each)}
    return tuple(Toleration(key, "Exists") for key in sorted(keys))


def taints_on(cause: Untolerated, nodes: Mask) -> Counter[Taint]:
    """The untolerated taints of these nodes, with how many nodes have each."""
    alike: dict[tuple[Taint, ...], list[int]] = {}
    for node in nodes.nonzero()[0].tolist():
        alike.setdefault(cause.nodes.objects[node].spec.taints, []).append(node)
    found: Counter[Taint] = Counter()
    for group in alike.values():
        found.update(dict.fromkeys(cause.taints(group[0]), len(group)))
    return found


def untolerated(scene: Scene, cause: Untolerated, place: Place) -> Iterator[Blocker]:
    found = taints_on(cause, place.nodes)
    if min(found.values()) == place.count:
        text = f"On {place}, it does not tolerate {named(found)}."
    else:
        shares = [f"`{taint}` ({count:,})" for taint, count in found.most_common()]
        text = f"On {place}, there is a taint that it does not tolerate: {listed(shares)}."
    notes = [note for taint, _ in found.most_common(NAMED) for note in _near_tolerations(cause, taint)]
    if transient := list(filter(is_transient, found)):
        notes.append(f"A controller sets {named(transient)} while a node is starting, unwell or leaving.")
    yield Blocker("tainted", text, notes, nodes=scene.names(place.nodes))


def _near_tolerations(cause: Untolerated, taint: Taint) -> Iterator[str]:
    for each in cause.tolerations if not is_transient(taint) else ():
        if each.key == taint.key and each.effect not in ("", taint.effect):
            yield f"Its toleration of `{each.key}` is for the effect `{each.effect}`, not `{taint.effect}`."
            return
        if each.key == taint.key and each.operator in ("", "Equal"):
            yield f"Its toleration is of `{each.key}={each.value}`, but the taint is `{taint}`."
            return


def cordoned(scene: Scene, cause: Cordoned, place: Place) -> Iterator[Blocker]:
    yield Blocker("cordoned", f"On {place}, a cordon keeps new pods off.", nodes=scene.names(place.nodes))


def sole_obstacle(scene: Scene, cause: Untolerated | Cordoned, nodes: Mask) -> Iterator[Blocker]:
    """`nodes` fail nothing else."""
    if isinstance(cause, Cordoned):
        text = f"Only a cordon keeps it off {named(scene.names(nodes), nodes.sum())}."
        yield Blocker("cordoned", text, nodes=scene.names(nodes))
    elif (nodes := nodes & ~reserved_nodes(scene, cause)).any():
        found = [taint for taint, _ in taints_on(cause, nodes).most_common()]
        text = f"Only taints keep it off {named(scene.names(nodes), nodes.sum())}: it does not tolerate {named(found)}."
        yield Blocker("tainted", text, list(_near_tolerations(cause, found[0])), nodes=scene.names(nodes))
