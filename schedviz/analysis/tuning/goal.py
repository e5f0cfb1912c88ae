"""What a search is after."""

from collections.abc import Mapping
from dataclasses import dataclass

from schedviz.analysis.comparison.requirements import Requirement
from schedviz.analysis.comparison.results import MetricChange
from schedviz.analysis.tuning.budget import DEFAULT_BUDGET
from schedviz.analysis.tuning.results import Direction


@dataclass(frozen=True)
class Goal:
    metric: str
    """As `METRICS` spells it."""
    direction: Direction
    requirements: tuple[Requirement, ...] = ()
    budget: int = DEFAULT_BUDGET
    seeds: int | None = None
    """How many to check the winner on. By default that follows from the budget."""
    profile: str | None = None
    """The one to change. By default the one that schedules the most pods."""
    allowed_plugins: tuple[str, ...] = ()
    """Scorers that may be used although a stock kube-scheduler lacks them."""
    against: str | None = None
    """The metric to show the trade-off with. By default the one that pays most."""

    def loss(self, value: float) -> float:
        """Lower is better."""
        return value if self.direction == "minimize" else -value

    def is_gained(self, metrics: Mapping[str, MetricChange]) -> bool:
        """By more than noise. The goal may point against what is usually better."""
        metric = metrics[self.metric]
        return metric.change in ("better", "worse") and self.loss(metric.proposed) < self.loss(metric.base)
