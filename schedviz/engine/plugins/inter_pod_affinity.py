"""Put a pod near some pods and apart from others, by its own terms and by theirs."""

from collections import Counter
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from schedviz.cluster.pods import Pod, Template
from schedviz.engine.arrays import Scores, Selection, highest, lowest
from schedviz.engine.framework import MAX_SCORE, Args, Cause, FilterPlugin, Rejection, ScorePlugin, remembered
from schedviz.engine.plugins.affinity_terms import NO_TERMS, Holders, Term, TermIndex
from schedviz.engine.state import State
from schedviz.engine.tally import Tally
from schedviz.engine.view import View


class AffinityArgs(Args):
    hard_pod_affinity_weight: Annotated[int, Meta(ge=0, le=100)] = 1
    ignore_preferred_terms_of_existing_pods: bool = False


class _Rules(NamedTuple):
    near: list[tuple[Term, Tally]]
    may_go_first: bool
    """It matches its own affinity terms, so it need not wait for a like pod."""
    apart: list[tuple[Term, Tally]]
    repelled_by: list[Tally]


class Lonely(Cause):
    term: Term
    tally: Tally
    """Of the pods that match this term and all the others."""
    has_more_terms: bool

    def __call__(self, node: int) -> str:
        if self.tally.domains.column.at(node) is None:
            return f"has no label {self.term.key}"
        domain = self.tally.domains.column.shown_at(node)
        if self.has_more_terms:
            return f"no pod in {domain} has {self.term} and matches the other terms too"
        return f"no pod in {domain} has {self.term}"


class Crowded(Cause):
    tally: Tally
    own_term: Term | None
    """None if the other pods' terms are what keeps this one away."""

    def __call__(self, node: int) -> str:
        other, domain = self.tally.example(node), self.tally.domains.column.shown_at(node)
        if self.own_term:
            return f"{other} in {domain} matches this pod's anti-affinity to {self.own_term}"
        return f"{other} in {domain} has anti-affinity to this pod"


class InterPodAffinity(FilterPlugin, ScorePlugin):
    name = "InterPodAffinity"
    args_type = AffinityArgs
    reads_only_template = True

    def __init__(self, state: State, args: AffinityArgs) -> None:
        super().__init__(state, args)
        self._args = args
        self._terms = self.cluster.derived(TermIndex)
        self._selecting = remembered(self._terms.selecting)
        self._rules = remembered(self._compile_rules)
        self._attraction = remembered(self._compile_attraction)

    def _compile_rules(self, template: Template) -> _Rules:
        own, terms, state = self._terms.own.get(template, NO_TERMS), self._terms, self.state

        def matching_all(wanted: tuple[Term, ...], key: str) -> Tally:
            return state.tally(
                ("matching", wanted),
                state.domains(key),
                lambda: {each: 1 for each in terms.selected_by(wanted[0]) if all(t.selects(each) for t in wanted[1:])},
            )

        def repelling(key: str, stated: tuple[Holders, ...]) -> Tally:
            return state.tally(
                ("repelling", stated), state.domains(key), lambda: {t: 1 for h in stated for t in h.apart}
            )

        return _Rules(
            [(term, matching_all(own.near, term.key)) for term in own.near],
            all(term.selects(template) for term in own.near),
            [(term, matching_all((term,), term.key)) for term in own.apart],
            [
                repelling(key, stated)
                for key, stated in self._selecting(template).items()
                if any(h.apart for h in stated)
            ],
        )

    def concerns(self, template: Template) -> bool:
        if not self._terms.own:
            return False
        rules = self._rules(template)
        return bool(rules.near or rules.apart or rules.repelled_by)

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        rules, rejections = self._rules(pod.template), []
        is_first = rules.may_go_first and sum(tally.total() + view.change(tally) for _, tally in rules.near) == 0
        for term, tally in rules.near:
            lonely = ~tally.domains.column.present[view.nodes] | ((view.count(tally) <= 0) & np.logical_not(is_first))
            why = Lonely(term, tally, len(rules.near) > 1)
            rejections.append(Rejection("node(s) didn't match pod affinity rules", lonely, why))
        for term, tally in rules.apart:
            reason = "node(s) didn't match pod anti-affinity rules"
            rejections.append(Rejection(reason, view.above(tally, 0), Crowded(tally, term), True))
        for tally in rules.repelled_by:
            reason = "node(s) didn't satisfy existing pods anti-affinity rules"
            rejections.append(Rejection(reason, view.above(tally, 0), Crowded(tally, None), True))
        return rejections

    def waits_on(self, template: Template) -> list[Tally]:
        return [tally for _, tally in self._rules(template).near]

    def _compile_attraction(self, template: Template) -> list[Tally]:
        """For each topology key, what the pods in a domain add up to."""
        own, others = self._terms.own.get(template, NO_TERMS).preferred, self._selecting(template)
        if self._args.ignore_preferred_terms_of_existing_pods and not own:
            return []
        hard_weight, tallies = self._args.hard_pod_affinity_weight, []
        for key in dict.fromkeys([*(term.key for term, _ in own), *others]):
            mine = tuple(each for each in own if each[0].key == key)
            theirs = tuple(each for each in others.get(key, ()) if each.preferred or (each.near and hard_weight))
            if mine or theirs:
                weights = partial(self._weights, mine, theirs)
                tallies.append(self.state.tally(("pull", mine, theirs, hard_weight), self.state.domains(key), weights))
        return tallies

    def _weights(self, mine: tuple[tuple[Term, int], ...], theirs: tuple[Holders, ...]) -> Counter[Template]:
        weights: Counter[Template] = Counter()
        for term, weight in mine:
            weights.update(dict.fromkeys(self._terms.selected_by(term), weight))
        for holders in theirs:
            for template, weight in holders.preferred + [
                (t, self._args.hard_pod_affinity_weight) for t in holders.near
            ]:
                weights[template] += weight
        return weights

    def scores(self, template: Template) -> bool:
        return bool(self._terms.own and self._attraction(template))

    def score(self, pod: Pod, nodes: Selection) -> Scores:
        first, *rest = (tally.by_node(nodes) for tally in self._attraction(pod.template))
        return sum(rest, first).astype(np.int64)

    def normalize_score(self, pod: Pod, nodes: Selection, raw: Scores) -> Scores:
        least, share = lowest(raw), raw.astype(float)
        share -= least
        share /= highest(raw) - least or 1
        share *= MAX_SCORE
        return share.astype(np.int32)

    def explain_score(self, pod: Pod, node: int) -> str:
        parts = [
            f"{int(pull):+} from pods in {tally.domains.column.shown_at(node)}"
            for tally in self._attraction(pod.template)
            if (pull := tally.by_node(np.array([node]))[0])
        ]
        return "; ".join(parts) or "no pod nearby draws or repels it"
