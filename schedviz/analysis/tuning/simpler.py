"""Smaller changes that might do as well as a given one."""

from collections.abc import Iterator

from schedviz.analysis.tuning.space import Point, Space


def simpler(space: Space, point: Point) -> Iterator[Point]:
    """First with changes undone, and then with a weight nearer to the base's."""
    size = space.size(point)
    steps = dict.fromkeys([*_undone(space, point), *nearer(space, point)])
    return (each for each in steps if each != space.base and space.size(each) < size and space.is_valid(each))


def _undone(space: Space, point: Point) -> Iterator[Point]:
    changes = space.changes(point)
    for kind in ("resource", "weight"):
        # Weights work by their ratios, so several may be needless together where none is alone.
        yield space.point({each.name: each.base for each in changes if each.kind == kind}, point)
    yield from (space.point({each.name: each.base}, point) for each in changes)


def nearer(space: Space, point: Point) -> Iterator[Point]:
    """Half the way, and then one step."""
    for knob, value in zip(space.knobs, point, strict=True):
        here, home = knob.values.index(value), knob.values.index(knob.base)
        if knob.kind != "strategy" and abs(here - home) > 1:
            for place in ((here + home) // 2, here + (1 if home > here else -1)):
                yield space.point({knob.name: knob.values[place]}, point)
