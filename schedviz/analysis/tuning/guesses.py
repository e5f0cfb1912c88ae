"""What an experienced operator would try first. The optimiser starts from how these did."""

from collections.abc import Iterator

from schedviz.analysis.tuning.knobs import STRATEGY, WEIGHTS
from schedviz.analysis.tuning.space import Point, Space
from schedviz.analysis.weights.presets import Preset, with_preset
from schedviz.cluster.messages import InputError
from schedviz.cluster.requests import is_extended
from schedviz.engine.config.profiles import resolve
from schedviz.engine.config.retired import FIT, SPREAD

_STRONG, _OVERRULING = 10, WEIGHTS[-1]


def guesses(space: Space) -> Iterator[Point]:
    """The boldest come first, so that even a very small budget sees both packing and spreading."""
    devices = [each.name for each in space.knobs if each.kind == "resource" and is_extended(each.name)]
    by_device = dict.fromkeys(devices, _STRONG)
    # The packing presets also drop the default spreading, which a weight can only do by turning spreading off.
    yield from (space.point({SPREAD: 0}, each) for each in _preset(space, "pack", []))
    yield from _preset(space, "spread", [])
    for strategy in ("LeastAllocated", "MostAllocated"):
        yield space.point({STRATEGY: strategy, FIT: _OVERRULING, **by_device})
    yield from (space.point({each.name: _STRONG}) for each in space.knobs if each.kind == "weight" and not each.base)
    yield from _preset(space, "pack", [])
    if devices:
        yield from _preset(space, "pack-gpus", devices)
    yield from _single_changes(space)


def _preset(space: Space, preset: Preset, devices: list[str]) -> Iterator[Point]:
    try:
        config = resolve(with_preset(space.config, space.profile, preset, devices), [])
    except InputError:
        return
    yield space.point_like(config.profiles[space.profile])


def _single_changes(space: Space) -> Iterator[Point]:
    for knob in space.knobs:
        if knob.kind == "strategy":
            yield from (space.point({knob.name: each}) for each in knob.values)
    weighted = [each for each in space.knobs if each.kind != "strategy"]
    for knob in weighted:
        yield space.point({knob.name: _STRONG if int(knob.base) < _STRONG else _OVERRULING})
    for knob in weighted:
        yield space.point({knob.name: 0 if knob.base else 1})
