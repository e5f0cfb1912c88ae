"""Undo what admission does with `matchLabelKeys`, to get back a rule as its template states it."""

from typing import TypeVar

from msgspec.structs import replace

from schedviz.cluster.objects.pod import PodAffinityRules, PodAffinityTerm, PodSpec, SpreadConstraint

Rule = TypeVar("Rule", PodAffinityTerm, SpreadConstraint)


def without_merged_keys(rule: Rule) -> Rule:
    keys = rule.match_label_keys + getattr(rule, "mismatch_label_keys", ())
    if not keys or not (selector := rule.label_selector):
        return rule
    stated = tuple(each for each in selector.match_expressions if each.key not in keys)
    return replace(rule, label_selector=replace(selector, match_expressions=stated))


def _unmerged(rules: PodAffinityRules | None) -> PodAffinityRules | None:
    return rules and PodAffinityRules(
        tuple(map(without_merged_keys, rules.required)),
        tuple(replace(each, pod_affinity_term=without_merged_keys(each.pod_affinity_term)) for each in rules.preferred),
    )


def with_label_keys_unmerged(spec: PodSpec) -> PodSpec:
    if affinity := spec.affinity:
        near, apart = _unmerged(affinity.pod_affinity), _unmerged(affinity.pod_anti_affinity)
        affinity = replace(affinity, pod_affinity=near, pod_anti_affinity=apart)
    constraints = tuple(map(without_merged_keys, spec.topology_spread_constraints))
    return replace(spec, affinity=affinity, topology_spread_constraints=constraints)
