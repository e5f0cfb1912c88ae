"""The configurations that a search may try."""

from collections.abc import Mapping, Sequence
from math import gcd, log1p

from schedviz.analysis.simulation import Simulation
from schedviz.analysis.tuning.editing import with_changes
from schedviz.analysis.tuning.knobs import (
    Knob,
    Value,
    check_allowed,
    knobs_of,
    resource_weights,
    strategy_of,
    telling_scorers,
    waiting_templates,
)
from schedviz.analysis.tuning.results import KnobChange
from schedviz.cluster.messages import InputError
from schedviz.engine.config import Profile, SchedulerConfig
from schedviz.engine.config.decoding import shown
from schedviz.engine.config.plugin_sets import known_scorers
from schedviz.engine.config.retired import FIT
from schedviz.engine.config.stock import STOCK_POINTS

Point = tuple[Value, ...]
"""A value for each knob."""


class Space:
    def __init__(self, simulation: Simulation, profile: str | None = None, allowed: Sequence[str] = ()) -> None:
        """By default the profile is the one that schedules the most pods. `allowed` are plugins beyond the stock."""
        check_allowed(allowed)
        self.config, waiting = simulation.config, waiting_templates(simulation)
        self.profile = profile or simulation.options.profile or max(waiting, key=lambda name: waiting[name].total())
        if self.profile not in waiting:
            raise InputError(f"the configuration has no profile named {shown(self.profile)}")
        stated, templates = self.config.profiles[self.profile], waiting[self.profile]
        self.has_pods = bool(templates)
        free = [each for each in known_scorers() if each in STOCK_POINTS or each in allowed]
        telling = telling_scorers(simulation, self.profile, list(dict.fromkeys([*free, *stated.scorers])), templates)
        self.idle_plugins = [each for each in free if each not in telling]
        self.knobs: list[Knob] = knobs_of(simulation, stated, [each for each in telling if each in free], templates)
        self.base: Point = tuple(each.base for each in self.knobs)
        self._fixed_weights = [stated.scorers[each] for each in telling if each not in free]

    def point(self, values: Mapping[str, Value], start: Point | None = None) -> Point:
        """`start`, or else the base, with the values of those names that are knobs."""
        pairs = zip(self.knobs, start or self.base, strict=True)
        return self.tidied(tuple(values.get(knob.name, value) for knob, value in pairs))

    def point_like(self, profile: Profile) -> Point:
        stated: dict[str, Mapping[str, int]] = {"weight": profile.scorers, "resource": resource_weights(profile)}
        return self.tidied(
            tuple(
                strategy_of(profile).type if each.kind == "strategy" else stated[each.kind].get(each.name, 0)
                for each in self.knobs
            )
        )

    def tidied(self, point: Point) -> Point:
        """With Fit's score off, its strategy stays as it was. So do its resources if none would be left."""
        pairs = list(zip(self.knobs, point, strict=True))
        if any(knob.name == FIT and not value for knob, value in pairs):
            return tuple(value if knob.kind == "weight" else knob.base for knob, value in pairs)
        if not any(self._of_kind(point, "resource")):
            return tuple(knob.base if knob.kind == "resource" else value for knob, value in pairs)
        return point

    def effect(self, point: Point) -> Point:
        """The same for points that place every pod alike, since their weights are in the same ratios."""
        weights = _in_lowest_terms([*self._of_kind(point, "weight"), *self._fixed_weights])
        return *weights, *self._of_kind(point, "strategy"), *_in_lowest_terms(self._of_kind(point, "resource"))

    def changes(self, point: Point) -> list[KnobChange]:
        pairs = zip(self.knobs, point, strict=True)
        return [KnobChange(knob.kind, knob.name, knob.base, value) for knob, value in pairs if value != knob.base]

    def size(self, point: Point) -> tuple[int, float]:
        """Of the change from the base: how many knobs are turned, and then how far."""
        changes = self.changes(point)
        return len(changes), round(sum(map(_distance, changes)), 9)

    def config_at(self, point: Point) -> SchedulerConfig:
        return with_changes(self.config, self.profile, self.changes(point))

    def is_valid(self, point: Point) -> bool:
        """Beside a negative weight, some others are refused by the real scheduler."""
        try:
            self.config_at(point)
        except InputError:
            return False
        return True

    def _of_kind(self, point: Point, kind: str) -> list[Value]:
        return [value for knob, value in zip(self.knobs, point, strict=True) if knob.kind == kind]


def _in_lowest_terms(values: Sequence[Value]) -> list[int]:
    weights = [int(each) for each in values]
    divisor = gcd(*weights) or 1
    return [each // divisor for each in weights]


def _distance(change: KnobChange) -> float:
    if change.kind == "strategy":
        return 2 if change.value == "RequestedToCapacityRatio" else 1
    return abs(log1p(abs(int(change.value))) - log1p(abs(int(change.base))))
