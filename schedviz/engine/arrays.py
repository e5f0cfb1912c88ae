"""Small array helpers that NumPy lacks."""

import numpy as np

from schedviz.cluster.node_table import Ints


def highest(values: Ints) -> int:
    return int(values[values.argmax()])  # Twice as fast as max().


def lowest(values: Ints) -> int:
    return int(values[values.argmin()])


def rounded_quotient(dividend: Ints, divisor: Ints | int) -> Ints:
    """Halves round up, as in Go. Neither may be negative."""
    return (2 * dividend + divisor) // (2 * divisor)


def ranks_within(groups: Ints) -> Ints:
    """Each entry's place in its run of equal values: `[7, 7, 2, 2, 2]` gives `[0, 1, 0, 1, 2]`."""
    places = np.arange(len(groups))
    starts = np.ones(len(groups), bool)
    starts[1:] = groups[1:] != groups[:-1]
    return places - np.maximum.accumulate(places * starts)
