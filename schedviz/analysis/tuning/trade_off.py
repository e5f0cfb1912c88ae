"""What a better value of the goal's metric costs in another."""

from collections.abc import Sequence

from schedviz.analysis.metrics import METRICS
from schedviz.analysis.tuning.goal import Goal
from schedviz.analysis.tuning.results import Trial


def front(goal: Goal, trials: Sequence[Trial], against: str) -> list[Trial]:
    """Of the trials that meet the requirements, those that no other beats on both metrics. The best comes first."""

    def rank(trial: Trial) -> tuple[float, float, int]:
        return goal.loss(trial.metrics[goal.metric]), _price(trial, against), len(trial.changes)

    kept: list[Trial] = []
    for trial in sorted((each for each in trials if not each.broken), key=rank):
        if not kept or _price(trial, against) < _price(kept[-1], against):
            kept.append(trial)
    return kept


def dearest_metric(goal: Goal, trials: Sequence[Trial], winner: Trial) -> str | None:
    """The one that the winner worsens most in proportion, or else the one with the longest front."""
    base = trials[0]

    def dearness(name: str) -> tuple[float, int]:
        rise = max(_price(winner, name) - _price(base, name), 0)
        return rise / (max(winner.metrics[name], base.metrics[name]) or 1), len(front(goal, trials, name))

    varying = [name for name in base.metrics if len({each.metrics[name] for each in trials}) > 1]
    return max((each for each in varying if each != goal.metric), key=dearness, default=None)


def _price(trial: Trial, name: str) -> float:
    return trial.metrics[name] if METRICS[name].lower_is_better else -trial.metrics[name]
