"""A score as a broken line over utilisation, as plugin arguments give it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from schedviz.cluster.node_table import Ints


class Point(Struct, frozen=True, forbid_unknown_fields=True):
    utilization: Annotated[int, Meta(ge=0, le=100)] = 0
    score: Annotated[int, Meta(ge=0, le=10)] = 0


def check_shape(shape: Sequence[Point]) -> None:
    if any(left.utilization >= right.utilization for left, right in pairwise(shape)):
        raise ValueError("`utilization` must increase from each point to the next")


def by_percent(shape: Sequence[Point]) -> Ints:
    """The score, out of 100, at each utilisation from 0 to 100. It is flat outside the points."""
    scores = [shape[0].score * 10] * (shape[0].utilization + 1)
    for left, right in pairwise(shape):
        rise, run = (right.score - left.score) * 10, right.utilization - left.utilization
        scores += [left.score * 10 + int(rise * step / run) for step in range(1, run + 1)]
    return np.array(scores + scores[-1:] * (101 - len(scores)))
