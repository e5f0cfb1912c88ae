"""How much a search for fixes may do. Work is counted, not timed, so that the same input always gets the same fixes."""

from collections.abc import Callable

from schedviz.cluster.cluster import Cluster

Progress = Callable[[int, int], None]

# A unit is about a microsecond.
_PER_OBJECT, _PER_DECISION, _LEAST_PER_TRIAL = 8, 130, 30_000
_BUDGET = 3_600_000
_MORE_FOR_A_FIRST_FIX = 3
_FEWEST_TRIALS = 4
_RUNS_TO_BE_THOROUGH = 15


class Effort:
    def __init__(self, cluster: Cluster, decisions: int, progress: Progress | None) -> None:
        self._screening = max(_LEAST_PER_TRIAL, _PER_OBJECT * (len(cluster.pods) + len(cluster.nodes)))
        self._run, self._progress = _PER_DECISION * decisions, progress
        self._trial = self._screening + self._run
        self._spent = self._trials = 0
        self.is_thorough = self._trial * _RUNS_TO_BE_THOROUGH <= _BUDGET

    def is_spent(self, has_a_fix: bool) -> bool:
        if has_a_fix:
            return self._spent + self._trial > _BUDGET
        return self._spent > _BUDGET * _MORE_FOR_A_FIRST_FIX and self._trials >= _FEWEST_TRIALS

    def count_screening(self) -> None:
        self._report(self._spent)
        self._spent, self._trials = self._spent + self._screening, self._trials + 1

    def count_run(self) -> Progress:
        """Returns what that run is to report to."""
        before, self._spent = self._spent, self._spent + self._run
        return lambda done, total: self._report(before + self._run * done // total)

    def _report(self, spent: int) -> None:
        """How many trials there will be is not known, so the share slows down rather than reach the end."""
        if self._progress:
            self._progress(100 * spent // (spent + max(_BUDGET, self._trial) // 2), 100)
