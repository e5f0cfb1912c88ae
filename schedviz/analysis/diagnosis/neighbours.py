"""Other pods as the cause: one that repels this pod, one that it needs and lacks, one that holds its port."""

from collections.abc import Iterator

from schedviz.analysis.diagnosis.labels import label_notes
from schedviz.analysis.diagnosis.results import Blocker
from schedviz.analysis.diagnosis.scene import Place, Scene, keys
from schedviz.analysis.diagnosis.words import NAMED, named
from schedviz.cluster.cluster import NOWHERE
from schedviz.cluster.pods import Pod, Template
from schedviz.cluster.selectors import NOTHING
from schedviz.engine.plugins.affinity_terms import NO_TERMS, Term, TermIndex
from schedviz.engine.plugins.inter_pod_affinity import Crowded, Lonely
from schedviz.engine.plugins.node_ports import PortTaken


def port_taken(scene: Scene, cause: PortTaken, place: Place) -> Iterator[Blocker]:
    holders, count = scene.counted_by(cause.holders, place.nodes)
    text = f"On {place}, the host port `{cause.name}` is held by {named(keys(holders), count)}."
    blocker = Blocker("port-taken", text, pods=keys(holders))
    if scene.pod.template.spec.host_network:
        blocker.notes.append("With `hostNetwork`, each of its container ports is a host port.")
    if all(each.workload == scene.pod.workload for each in holders) and scene.pod.template.workload:
        blocker.notes.append("Its own workload holds the port there: a node can run only one such pod.")
    yield blocker


def crowded(scene: Scene, cause: Crowded, place: Place) -> Iterator[Blocker]:
    others, count = scene.counted_by(cause.tally, place.nodes)
    names, terms = named(keys(others), count), scene.cluster.derived(TermIndex).own
    if term := cause.own_term:
        text = f"On {place}, its anti-affinity to {_pods_with(term)} keeps it out of the `{term.key}` of {names}."
        yield Blocker("anti-affinity", text, _replica_limit(scene, cause, term, place, others), keys(others))
        return
    blocker = Blocker("repelled", f"On {place}, it is repelled by the anti-affinity of {names}.", pods=keys(others))
    if rule := next((each for each in terms[others[0].template].apart if _repels(scene, cause, each)), None):
        blocker.notes.append(f"`{others[0].key}` keeps {_pods_with(rule)} out of its `{rule.key}`, and this is one.")
    if not terms.get(scene.pod.template, NO_TERMS).apart:
        blocker.notes.append("This pod has no required anti-affinity of its own: the rule is in the other pods' specs.")
    yield blocker


def _pods_with(term: Term) -> str:
    return f"pods with `{term}`" if term.selector else "all pods"


def _repels(scene: Scene, cause: Crowded, term: Term) -> bool:
    return term.selects(scene.pod.template) and scene.state.domains(term.key) is cause.tally.domains


def _replica_limit(scene: Scene, cause: Crowded, term: Term, place: Place, others: list[Pod]) -> list[str]:
    if not term.selects(scene.pod.template) or any(each.workload != scene.pod.workload for each in others):
        return []
    domains = len(set(cause.tally.domains.column.codes[place.nodes].tolist()))
    return [f"Its workload can have one pod in each `{term.key}`, and these nodes span only {domains:,}."]


def lonely(scene: Scene, cause: Lonely, place: Place) -> Iterator[Blocker]:
    term, column = cause.term, cause.tally.domains.column
    if not column.present[place.nodes].any():
        text = f"On {place}, the label `{term.key}` is missing, which its pod affinity goes by."
        yield Blocker("topology-key", text, [] if column.values else label_notes(scene, term.key))
        return
    wanted = named(dict.fromkeys(scene.cluster.derived(TermIndex).own[scene.pod.template].near))
    partners, count = scene.counted_by(cause.tally, column.present)
    if partners:
        text = f"On {place}, no pod with {wanted} is in the same `{term.key}`, as its pod affinity requires."
        homes = list(dict.fromkeys(map(scene.node_name, partners)))
        note = f"Such pods are elsewhere: {named(keys(partners), count)}."
        yield Blocker("affinity", text, [note], keys(partners), homes)
    else:
        yield _no_partner(scene, cause, wanted)


def _no_partner(scene: Scene, cause: Lonely, wanted: str) -> Blocker:
    cluster, term = scene.cluster, cause.term

    def pods_of(templates: list[Template]) -> list[Pod]:
        return [pod for index in cluster.pods_of(templates).tolist() if (pod := cluster.pods[index]) is not scene.pod]

    matching = pods_of(list(cause.tally.weights))
    text = f"Its pod affinity requires a pod with {wanted}, and there is none to join."
    blocker = Blocker("affinity", text)
    if placed := [each for each in matching if scene.state.node_of[each.index] != NOWHERE]:
        blocker.pods = keys(placed[:NAMED])
        blocker.notes.append(
            f"Matching, but on nodes without the label `{term.key}`: {named(blocker.pods, len(placed))}."
        )
    elif matching:
        blocker.pods = keys(matching[:NAMED])
        blocker.notes.append(f"Matching, but without a node at this point: {named(blocker.pods, len(matching))}.")
    elif term.selector == NOTHING:
        blocker.notes.append("A term without a `labelSelector` matches no pod.")
    elif cause.has_more_terms:
        blocker.notes.append("One and the same pod must match all of its required terms.")
    elif outside := pods_of(cluster.index.select(cluster.index.namespaces(()) - term.namespaces, term.selector)):
        blocker.pods = sorted(keys(outside))[:NAMED]
        blocker.notes.append(
            f"Matching, but in a namespace that it does not cover: {named(blocker.pods, len(outside))}."
        )
    return blocker
