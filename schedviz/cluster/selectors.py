"""Label selectors in one hashable form, and what they match."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from schedviz.cluster.objects.meta import LabelSelector, Requirement

Selector = tuple[Requirement, ...]
"""Every requirement must hold, so the empty selector matches everything."""

NOTHING: Selector = (Requirement("", "In"),)
"""What an absent selector means."""

Item = TypeVar("Item")

_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")
_SIGNS = {"Gt": ">", "Lt": "<"}


def equal_to(labels: Mapping[str, str]) -> Selector:
    return tuple(Requirement(key, "In", (value,)) for key, value in sorted(labels.items()))


def compile_selector(selector: LabelSelector | None) -> Selector:
    return NOTHING if selector is None else equal_to(selector.match_labels) + selector.match_expressions


def own_values(keys: Iterable[str], labels: Mapping[str, str], *, differ: bool = False) -> Selector:
    """What `matchLabelKeys`, or with `differ` `mismatchLabelKeys`, adds to a selector."""
    return tuple(Requirement(key, "NotIn" if differ else "In", (labels[key],)) for key in keys if key in labels)


def accepts(requirement: Requirement, value: str | None) -> bool:
    """Whether a label's value, None if the label is absent, meets a requirement."""
    match requirement.operator:
        case "In":
            return value in requirement.values
        case "NotIn":
            return value not in requirement.values
        case "Exists":
            return value is not None
        case "DoesNotExist":
            return value is None
    if value is None or len(requirement.values) != 1 or not all(map(_INTEGER.fullmatch, (value, *requirement.values))):
        return False
    excess = int(value) - int(requirement.values[0])
    return excess > 0 if requirement.operator == "Gt" else excess < 0


def matches(selector: Selector, labels: Mapping[str, str]) -> bool:
    return all(accepts(requirement, labels.get(requirement.key)) for requirement in selector)


class SelectorIndex(Generic[Item]):
    """Finds the items whose selectors match some labels, without trying them all."""

    def __init__(self) -> None:
        self._by_label: dict[tuple[str, str] | None, list[tuple[Selector, Item]]] = defaultdict(list)

    def add(self, selector: Selector, item: Item) -> None:
        options = [[(each.key, value) for value in set(each.values)] for each in selector if each.operator == "In"]
        # File it under its least crowded requirement: many selectors share `app.kubernetes.io/instance`.
        quietest = min(options, key=lambda labels: sum(len(self._by_label[each]) for each in labels), default=None)
        for label in [None] if quietest is None else quietest:
            self._by_label[label].append((selector, item))

    def matching(self, labels: Mapping[str, str]) -> list[Item]:
        filed = (self._by_label.get(label, ()) for label in (None, *labels.items()))
        return [item for entries in filed for selector, item in entries if matches(selector, labels)]


def describe(selector: Selector) -> str:
    """In the syntax of `kubectl get -l`."""
    if selector == NOTHING:
        return "nothing"
    return ", ".join(dict.fromkeys(map(_describe_one, selector))) or "any labels"


def _describe_one(requirement: Requirement) -> str:
    key, operator, values = requirement.key, requirement.operator, ", ".join(requirement.values)
    if operator in ("Exists", "DoesNotExist"):
        return key if operator == "Exists" else f"!{key}"
    if operator in _SIGNS:
        return f"{key} {_SIGNS[operator]} {values}"
    if len(requirement.values) == 1:
        return f"{key}{'=' if operator == 'In' else '!='}{values}"
    return f"{key} {operator.lower()} ({values})"
