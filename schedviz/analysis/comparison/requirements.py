"""Conditions on a comparison's metrics, such as `unschedulable<=base` and `zone_skew<2`."""

import operator
import re
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from schedviz.analysis.comparison.results import MetricChange, RequirementResult
from schedviz.analysis.metrics import METRICS, metric_named
from schedviz.analysis.metrics.cost import PRICE_ANNOTATION
from schedviz.cluster.messages import InputError
from schedviz.cluster.quantity import parse_quantity

_LONGEST = 200
_SHAPE = re.compile(r"([^<>=!≤≥]+)([<>=!≤≥]+)([^<>=!≤≥]+)")
_NUMBER = re.compile(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")
_SPELLINGS = {"=": "==", "=<": "<=", "≤": "<=", "=>": ">=", "≥": ">="}
_TESTS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_EXAMPLES = {"count": "2", "share": "0.9 or 90%", "bytes": "10Gi", "price": "12.5"}


class Requirement(NamedTuple):
    metric: str
    comparison: str
    """One of `<`, `<=`, `==`, `!=`, `>=` and `>`."""
    limit: float | None
    """None stands for `base`."""
    expression: str
    """As it was typed."""

    def __str__(self) -> str:
        return self.expression

    def is_met_by(self, change: MetricChange) -> bool:
        """Against `base`, a difference within the noise is no difference."""
        if self.limit is not None:
            return _TESTS[self.comparison](change.proposed, self.limit)
        is_real = change.change in ("better", "worse")
        return _TESTS[self.comparison](change.proposed if is_real else change.base, change.base)


def parse_requirement(text: str) -> Requirement:
    """Raises InputError."""
    expression = text.strip()
    parts = _SHAPE.fullmatch(expression) if len(expression) <= _LONGEST and expression.isprintable() else None
    if not parts or (comparison := _SPELLINGS.get(parts[2], parts[2])) not in _TESTS:
        raise InputError(
            f"{expression[:60]!r} is not a requirement. Write a metric, a comparison and a number or `base`, as in "
            "`unschedulable<=base` or `zone_skew<2`, and put it in quotes in a shell"
        )
    metric = metric_named(parts[1].strip())
    return Requirement(metric, comparison, _limit(metric, parts[3].strip()), expression)


def _limit(metric: str, text: str) -> float | None:
    unit = METRICS[metric].unit
    if text.lower() == "base":
        return None
    if unit == "share" and text.endswith("%") and _NUMBER.fullmatch(percent := text[:-1].strip()):
        return round(float(percent) / 100, 12)
    if _NUMBER.fullmatch(text):
        if unit == "share" and float(text) > 1:
            raise InputError(f"{metric} is a share from 0 to 1, so {text} is out of reach; did you mean {text}%?")
        return float(text)
    if unit == "bytes" and not text.endswith("m"):  # To Kubernetes, 500m is half a byte.
        with suppress(ValueError):
            return parse_quantity(text.replace(" ", "").removesuffix("B")).value
    raise InputError(f"compare {metric} with `base` or with a number such as {_EXAMPLES[unit]}, not with {text[:60]!r}")


def check_measurable(names: Iterable[str], measured: Container[str]) -> None:
    """Raises InputError if one of these metrics is left out, which only `cost` can be."""
    for name in names:
        if name not in measured:
            raise InputError(
                f"`{name}` cannot be judged unless every node has a price. Give a table of prices by instance type, or "
                f"the annotation `{PRICE_ANNOTATION}` on the nodes"
            )


def check(requirements: Iterable[Requirement], metrics: Mapping[str, MetricChange]) -> list[RequirementResult]:
    """Raises InputError for a metric that is left out: that must not pass."""
    results = []
    for each in requirements:
        check_measurable([each.metric], metrics)
        change = metrics[each.metric]
        results.append(RequirementResult(each.expression, each.is_met_by(change), _detail(each, change)))
    return results


def _detail(requirement: Requirement, change: MetricChange) -> str:
    shown = METRICS[requirement.metric].shown
    base, proposed, noise = shown(change.base), shown(change.proposed), shown(change.noise)
    if requirement.limit is not None:
        lowest, highest = min(change.proposed_by_seed), max(change.proposed_by_seed)
        if lowest == highest:
            return f"It is {proposed}."
        return f"It is {proposed} on average, and from {shown(lowest)} to {shown(highest)} by the seed."
    if change.change == "none":
        return f"It stays at {base}."
    if change.change == "noise":
        return f"It goes from {base} to {proposed}, which is within the noise of {noise} and counts as no change."
    if not change.noise:
        return f"It goes from {base} to {proposed}."
    return f"It goes from {base} to {proposed}, which is beyond the noise of {noise}."
