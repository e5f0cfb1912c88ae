"""The nearest weights at which another node wins.

A weight multiplies last, so with the others held each node's total is a straight line in it, and the winner is the
highest line.
"""

import numpy as np

from schedviz.analysis.results import Flip
from schedviz.cluster.node_table import Ints
from schedviz.engine.config import Profile
from schedviz.engine.config.plugin_sets import MAX_WEIGHT, overflowing
from schedviz.engine.pipeline import Ranking


def find_flips(ranking: Ranking, names: list[str], profile: Profile) -> list[Flip]:
    """`names` are those of the ranked nodes. With the only scorer off all nodes are level, so that is no flip."""
    totals, flips = ranking.totals.astype(np.int64), []
    for stage, _, normalized in ranking.scores:
        plugin, weight, slopes = stage.plugin.name, stage.weight, normalized.astype(np.int64)
        # Nobody is led to a negative weight, but one that is negative already may go lower.
        lowest = 0 if weight > 0 else -MAX_WEIGHT - 1
        for direction, room in ((-1, weight - lowest), (1, MAX_WEIGHT - weight)):
            if found := _nearest_upset(totals, slopes * direction, ranking.winner, room):
                steps, place = found
                flip = Flip(plugin, weight + direction * steps, names[place])
                if _is_accepted(flip, profile):
                    flips.append(flip)
    return flips


def sole_best(totals: Ints) -> int | None:
    """The place of the highest total, unless it is shared."""
    best = int(totals.argmax())
    return best if np.count_nonzero(totals == totals[best]) == 1 else None


def _nearest_upset(totals: Ints, slopes: Ints, winner: int, room: int) -> tuple[int, int] | None:
    """The fewest steps, each adding `slopes`, after which one node other than `winner` is alone ahead; and that node.

    Every second round at the latest the lead passes to a steeper line, and there are at most 101 slopes.
    """
    steps = 1
    while steps <= room:
        now = totals + slopes * steps
        if (best := sole_best(now)) not in (None, winner):
            return steps, int(now.argmax())
        gaps = now.max() - now
        steepest = slopes[gaps == 0].max()
        if best is None and slopes[gaps == 0].min() < steepest:
            steps += 1  # Lines cross here, and the next step parts them.
        elif (gaining := slopes > steepest).any():
            steps += int((gaps[gaining] // (slopes[gaining] - steepest)).min()) + 1
        else:
            break
    return None


def _is_accepted(flip: Flip, profile: Profile) -> bool:
    scoring = {*profile.plugins["score"], *profile.unknown_plugins}
    weights = profile.weights | {flip.plugin: flip.weight}
    return overflowing({name: each for name, each in weights.items() if each and name in scoring}) is None
