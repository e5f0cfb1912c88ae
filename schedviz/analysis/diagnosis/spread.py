"""A spread constraint as the cause: above all, a domain that the pod cannot use and that holds the minimum down."""

from collections.abc import Iterator

import numpy as np

from schedviz.analysis.diagnosis.labels import label_notes
from schedviz.analysis.diagnosis.results import Blocker
from schedviz.analysis.diagnosis.scene import Place, Scene
from schedviz.analysis.diagnosis.taints import taints_on
from schedviz.analysis.diagnosis.words import NAMED, listed, named
from schedviz.cluster.messages import counted
from schedviz.cluster.node_table import Floats, Ints, Mask
from schedviz.cluster.selectors import describe
from schedviz.engine.plugins.node_affinity import Unmatched
from schedviz.engine.plugins.pod_topology_spread import TooSkewed, Unlabelled
from schedviz.engine.plugins.spread_constraints import Constraint
from schedviz.engine.plugins.taint_toleration import Untolerated
from schedviz.engine.view import View

_DOMAINS_SHOWN = 6


def skew_with_the_pod(rule: Constraint, view: View) -> Floats:
    """(n_nodes,) if the pod went to each."""
    fewest = rule.emptiest() if rule.tally.domains.counted.any() else 0
    return view.count(rule.tally) + rule.counts_itself - fewest


def unlabelled(scene: Scene, cause: Unlabelled, place: Place) -> Iterator[Blocker]:
    text = f"On {place}, the label `{cause.key}` is missing, which its spread constraint requires."
    yield Blocker("topology-key", text, [] if scene.nodes.label(cause.key).values else label_notes(scene, cause.key))


def too_skewed(scene: Scene, cause: TooSkewed, place: Place) -> Iterator[Blocker]:
    rule = cause.constraint
    domains, counts = rule.tally.domains, rule.tally.counts
    if rule.has_too_few_domains:
        text = (
            f"Its spread over `{rule.key}` finds {counted(len(domains.populated), 'domain')} but sets minDomains "
            f"{rule.min_domains}, so each may hold only maxSkew ({rule.max_skew}) of its pods. "
            f"On {place}, that is reached."
        )
        blocker = Blocker("min-domains", text)
    elif len(closed := _closed_domains(scene, cause, place)):
        blocker = _held_down(scene, rule, closed, place)
    else:
        lowest = domains.populated[counts[domains.populated] == rule.emptiest()]
        text = (
            f"On {place}, one more pod would break maxSkew {rule.max_skew} over `{rule.key}`: "
            f"the fewest are in {_names(rule, lowest)}, with {rule.emptiest():,}."
        )
        blocker = Blocker("skew", text)
    in_order = domains.populated[counts[domains.populated].argsort(kind="stable")]
    shares = [f"`{domains.column.values[each]}` ({counts[each]:,.0f})" for each in in_order[:_DOMAINS_SHOWN]]
    if shares:
        tally = listed(shares, len(in_order), _DOMAINS_SHOWN)
        blocker.notes.append(f"Pods with `{describe(rule.selector)}`, by domain: {tally}.")
    promised = (scene.cluster.pods[index] for index in scene.state.nominated)
    blocker.pods = [each.key for each in promised if each.template in rule.tally.weights and scene.is_counted(each)][
        :NAMED
    ]
    if not scene.pod.template.spec.topology_spread_constraints:
        blocker.notes.append("This constraint is not in the pod: it is one of the scheduler profile's defaults.")
    yield blocker


def _names(rule: Constraint, domains: Ints) -> str:
    return named((rule.tally.domains.column.values[each] for each in domains[:NAMED]), len(domains))


def _closed_domains(scene: Scene, cause: TooSkewed, place: Place) -> Ints:
    """The domains with no node open to the pod, if the constraint would let it into `place` but for them."""
    rule, domains = cause.constraint, cause.constraint.tally.domains
    shut = np.any([~scene.tried, *(each.nodes for each in scene.objections if each.is_lasting)], axis=0)
    usable = np.unique(domains.column.codes[domains.counted & ~shut])
    if not len(usable):
        return usable
    floor = rule.tally.counts[usable].min()
    if cause.view.count(rule.tally)[place.nodes].min() + rule.counts_itself - floor > rule.max_skew:
        return usable[:0]
    closed: Ints = domains.populated[rule.tally.counts[domains.populated] < floor]
    return closed


def _held_down(scene: Scene, rule: Constraint, closed: Ints, place: Place) -> Blocker:
    domains = rule.tally.domains
    closed = closed[rule.tally.counts[closed] == rule.emptiest()]
    inside: Mask = domains.counted & np.isin(domains.column.codes, closed)
    names = scene.names(inside)
    nodes = named(names, inside.sum())
    standing = "an empty spread domain" if not rule.emptiest() else "the emptiest spread domain"
    effect = f"On {place}, one more pod would break maxSkew {rule.max_skew} over `{rule.key}`."
    taints = next((each.why for each in scene.objections if isinstance(each.why, Untolerated)), None)
    if taints and all(map(taints.taints, inside.nonzero()[0].tolist())):
        found = named(taints_on(taints, inside))
        text = f"It does not tolerate {found} on {nodes}, yet {_names(rule, closed[:1])} counts as {standing}."
        policy = "Tainted nodes count unless the constraint sets `nodeTaintsPolicy: Honor`."
        return Blocker("tainted-domain", text, [effect, policy], nodes=names)
    text = f"No node in {_names(rule, closed[:1])} can take it, yet that counts as {standing}."
    node = int((inside & (domains.column.codes == closed[0])).argmax())
    name = scene.nodes.names[node]
    reasons = [f"On `{name}`: {each.why(node)}." for each in scene.objections if each.is_lasting and each.nodes[node]]
    if scene.failing(Unmatched)[node]:
        reasons.append("With `nodeAffinityPolicy: Ignore`, nodes count though its selector rules them out.")
    return Blocker("closed-domain", text, [effect, *reasons], nodes=list(dict.fromkeys([name, *names])))
