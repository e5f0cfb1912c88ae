"""percentageOfNodesToScore: in a large cluster, the search ends once enough feasible nodes are found."""

import numpy as np
from msgspec import Struct

from schedviz.cluster.node_table import Ints, Mask

_FEWEST_NODES = 100
_LOWEST_PERCENTAGE = 5


class Sample(Struct, gc=False):
    feasible: Ints
    examined: Mask | None
    """None if every node was."""
    steps: int
    """How far the next search's start moves on."""


def nodes_to_find(nodes: int, percentage: int) -> int:
    if nodes < _FEWEST_NODES:
        return nodes
    percentage = percentage or max(_LOWEST_PERCENTAGE, 50 - nodes // 125)
    return max(_FEWEST_NODES, nodes * percentage // 100)


def sample(feasible: Ints, nodes: int, start: int, wanted: int) -> Sample:
    """Walk the nodes in a ring from `start`, stopping just short of the first feasible node beyond those wanted."""
    if len(feasible) <= wanted:
        return Sample(feasible, None, nodes)
    first = int(feasible.searchsorted(start))
    stop = int(feasible[(first + wanted) % len(feasible)])
    kept = feasible[first : first + wanted]
    if len(kept) < wanted:
        kept = np.concatenate((feasible[: wanted - len(kept)], kept))
    examined = np.zeros(nodes, bool)
    if start < stop:
        examined[start:stop] = True
    else:
        examined[start:] = examined[:stop] = True
    return Sample(kept, examined, (stop - start) % nodes)
