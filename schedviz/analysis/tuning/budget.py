"""How a budget of runs is shared out. A run is one replay of one configuration with one seed, whatever it is for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from schedviz.cluster.messages import InputError

if TYPE_CHECKING:  # `--help` reads the default, and must not wait for NumPy.
    from schedviz.analysis.results import RunOptions

DEFAULT_BUDGET = 200
LEAST_BUDGET, MOST_BUDGET = 10, 5000
BATCH = 4
"""Trials that are proposed together. Fixed, so that the number of processes does not change the result."""
REPORT_RUNS = 2
"""To tell which pods move and why, the base and the winner are replayed once more."""

_SEARCH_SEEDS_START = 1000
"""After the first seed. Those before it are left to comparisons, which so never meet a seed that the search used."""
_LEAST_TRIALS = 3
_SHARE_TO_REFINE, _MOST_TO_REFINE = 0.4, 100


@dataclass(frozen=True)
class Budget:
    runs: int
    search_seeds: list[int]
    check_seeds: list[int]
    """Those of a comparison with the same first seed."""
    to_explore: int
    """The runs for the base and for trials on the first search seed. The rest repeats, simplifies and checks."""


def check_budget(runs: int, most: int = MOST_BUDGET) -> None:
    if not LEAST_BUDGET <= runs <= most:
        raise InputError(f"The budget must be from {LEAST_BUDGET} to {most:,} runs.")


def share_out(runs: int, options: "RunOptions", seeds: int | None = None) -> Budget:
    """`seeds` is how many to check on; by default as many as the budget can spare, up to five."""
    check_budget(runs)
    checks = seeds or (5 if runs >= 30 else 3 if runs >= 16 else 2)
    repeats = 3 if runs >= 80 else 2 if runs >= 40 else 1
    if options.ties == "name":
        checks = repeats = 1  # Every seed gives the same replay.
    free, least = runs - 2 * checks - REPORT_RUNS, repeats + _LEAST_TRIALS
    if free < least:
        raise InputError(
            f"Checking the base and the winner on {checks} seeds leaves too little of {runs} runs to search with. "
            "Raise the budget, or check on fewer seeds."
        )
    start = options.seed + _SEARCH_SEEDS_START
    return Budget(
        runs,
        search_seeds=list(range(start, start + repeats)),
        check_seeds=list(range(options.seed, options.seed + checks)),
        to_explore=max(least, free - min(round(free * _SHARE_TO_REFINE), _MOST_TO_REFINE)),
    )
