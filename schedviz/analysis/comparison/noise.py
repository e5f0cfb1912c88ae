"""Which differences are larger than the seed alone causes. docs/comparison.md gives the error rates."""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean, variance

import numpy as np

from schedviz.analysis.comparison.replays import Measurement
from schedviz.analysis.comparison.results import Change, MetricChange
from schedviz.analysis.metrics import METRICS
from schedviz.cluster.node_table import Ints

_STUDENT = {2: 9.925, 3: 4.604, 4: 3.707, 5: 3.355, 6: 3.169, 8: 2.977, 11: 2.845, 16: 2.750, 31: 2.660}
"""By the number of seeds n, the two-sided 99% point of Student's t with 2n - 2 degrees of freedom."""
_SEEDS_TO_TRUST_A_GAP = 5
"""By luck, five values all lie to one side of five others once in 126 times; four of four, once in 35."""
_SHUFFLES = 200


def metric_changes(
    actual: Mapping[str, float], base: Sequence[Measurement], proposed: Sequence[Measurement]
) -> dict[str, MetricChange]:
    return {
        name: _change(
            name, actual[name], [each.metrics[name] for each in base], [each.metrics[name] for each in proposed]
        )
        for name in METRICS
        if name in actual and all(name in each.metrics for each in (*base, *proposed))
    }


def _change(name: str, actual: float, base: list[float], proposed: list[float]) -> MetricChange:
    before, after, noise = round(fmean(base), 6), round(fmean(proposed), 6), round(noise_of(base, proposed), 6)
    change: Change = "none" if before == after else "noise"
    if round(abs(after - before), 6) > noise:
        change = "better" if (after < before) == METRICS[name].lower_is_better else "worse"
    return MetricChange(actual, before, after, noise, change, base, proposed)


def noise_of(base: Sequence[float], proposed: Sequence[float]) -> float:
    """The largest difference of the two means that luck explains. One seed shows none."""
    seeds = min(len(base), len(proposed))
    if seeds < 2:
        return 0.0
    student = _STUDENT[max(each for each in _STUDENT if each <= seeds)]
    margin = student * sqrt(variance(base) / len(base) + variance(proposed) / len(proposed))
    low, high = sorted((base, proposed), key=fmean)
    if seeds >= _SEEDS_TO_TRUST_A_GAP and max(low) < min(high):
        # Pending pods of 0, 0, 0, 0, 0 against 1, 2, 3, 7, 20 are a real rise, however wide the second five spread.
        return min(margin, max(low) - fmean(low) + fmean(high) - min(high))
    return margin


def real_shifts(base: Ints, proposed: Ints) -> Ints:
    """From two (n_seeds, n_workloads) counts, (n_workloads,): 1 for a real rise, -1 for a real fall, else 0.

    Every seed of one side must lie beyond every seed of the other. Among hundreds of workloads a few do so by luck,
    so the gap must also be one that more workloads show than when the replays are dealt to the two sides at random.
    """
    n_seeds, both = len(base), np.concatenate((base, proposed))
    gaps, varying = _gaps(base, proposed), both[:, np.ptp(both, axis=0) > 0]
    if not gaps.any():
        return gaps
    deals = np.random.default_rng(0).permuted(np.tile(np.arange(len(both)), (_SHUFFLES, 1)), axis=1)
    mixed = [each for each in deals if 0 < np.count_nonzero(each[:n_seeds] < n_seeds) < n_seeds]
    by_luck = [abs(_gaps(varying[each[:n_seeds]], varying[each[n_seeds:]])) for each in mixed]
    for least in np.unique(abs(gaps[gaps != 0])).tolist():
        lucky = np.quantile([int(np.count_nonzero(each >= least)) for each in by_luck] or [0], 0.99, method="higher")
        if np.count_nonzero(abs(gaps) >= least) > lucky:
            return np.where(abs(gaps) >= least, np.sign(gaps), 0)
    return np.zeros_like(gaps)


def _gaps(base: Ints, proposed: Ints) -> Ints:
    """How far apart the two ranges lie, with a sign; 0 where they meet."""
    rise, fall = proposed.min(axis=0) - base.max(axis=0), base.min(axis=0) - proposed.max(axis=0)
    gaps: Ints = np.maximum(rise, 0) - np.maximum(fall, 0)
    return gaps
