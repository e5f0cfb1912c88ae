"""Pod affinity terms in one hashable form, and which running pods' terms bear on a given pod."""

from collections import defaultdict
from typing import NamedTuple

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.pod import PodAffinityRules, PodAffinityTerm
from schedviz.cluster.pods import Template
from schedviz.cluster.selectors import Selector, SelectorIndex, compile_selector, describe, matches

_NO_RULES = PodAffinityRules()


class Term(NamedTuple):
    key: str
    namespaces: frozenset[str]
    selector: Selector

    def selects(self, template: Template) -> bool:
        return template.namespace in self.namespaces and matches(self.selector, template.labels)

    def __str__(self) -> str:
        return describe(self.selector)


class Terms(NamedTuple):
    """One template's."""

    near: tuple[Term, ...] = ()
    apart: tuple[Term, ...] = ()
    preferred: tuple[tuple[Term, int], ...] = ()
    """With weights, which are negative for anti-affinity."""


NO_TERMS = Terms()


class Holders:
    """The templates that state one term."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.near: list[Template] = []
        self.apart: list[Template] = []
        self.preferred: list[tuple[Template, int]] = []


class TermIndex:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self.own: dict[Template, Terms] = {}
        self._holders: dict[Term, Holders] = {}
        self._by_selector: SelectorIndex[Holders] = SelectorIndex()
        for template in cluster.templates:
            affinity = template.spec.affinity
            if affinity and (affinity.pod_affinity or affinity.pod_anti_affinity):
                self._add(template, affinity.pod_affinity or _NO_RULES, affinity.pod_anti_affinity or _NO_RULES)

    def _add(self, template: Template, near: PodAffinityRules, apart: PodAffinityRules) -> None:
        self.own[template] = terms = Terms(
            tuple(self._term(each, template) for each in near.required),
            tuple(self._term(each, template) for each in apart.required),
            tuple(
                (self._term(each.pod_affinity_term, template), sign * each.weight)
                for sign, rules in ((1, near), (-1, apart))
                for each in rules.preferred
            ),
        )
        for term in terms.near:
            self._holders[term].near.append(template)
        for term in terms.apart:
            self._holders[term].apart.append(template)
        for term, weight in terms.preferred:
            self._holders[term].preferred.append((template, weight))

    def _term(self, stated: PodAffinityTerm, template: Template) -> Term:
        namespaces = frozenset(stated.namespaces)
        if stated.namespace_selector:
            namespaces |= self._cluster.index.namespaces(compile_selector(stated.namespace_selector))
        elif not namespaces:
            namespaces = frozenset([template.namespace])
        term = Term(stated.topology_key, namespaces, compile_selector(stated.label_selector))
        if term not in self._holders:
            self._holders[term] = Holders(term)
            self._by_selector.add(term.selector, self._holders[term])
        return term

    def selected_by(self, term: Term) -> list[Template]:
        return self._cluster.index.select(term.namespaces, term.selector)

    def selecting(self, template: Template) -> dict[str, tuple[Holders, ...]]:
        """By topology key, the terms of all pods that select this template."""
        found: dict[str, tuple[Holders, ...]] = defaultdict(tuple)
        for holders in self._by_selector.matching(template.labels):
            if template.namespace in holders.term.namespaces:
                found[holders.term.key] += (holders,)
        return found
