"""What a search found. The server stores it, so a field that is added needs a default."""

from typing import Literal

from msgspec import Struct

KnobKind = Literal["weight", "strategy", "resource"]
Direction = Literal["minimize", "maximize"]
Origin = Literal["base", "guess", "optimiser", "milder", "simplified"]
Finding = Literal["improved", "requirements_met", "no_gain", "requirements_unmet"]


class KnobChange(Struct, frozen=True):
    kind: KnobKind
    name: str
    """A plugin, a resource, or `scoringStrategy`."""
    base: int | str
    value: int | str
    """A weight of 0 is off."""


class Trial(Struct):
    """One configuration that was tried. Number 0 is the base."""

    number: int
    origin: Origin
    changes: list[KnobChange]
    metrics: dict[str, float]
    """The mean over the search's own seeds that it was run on."""
    runs: int
    broken: list[str]
    """The requirements that it broke on those seeds."""
    failed_check: bool = False
    """It was a finalist, and did not hold up on the seeds that the search had not used."""


class Tuning(Struct):
    finding: Finding
    """With `no_gain` and `requirements_unmet`, the winner is the base."""
    summary: list[str]
    metric: str
    direction: Direction
    profile: str
    winner: int
    """A trial's number."""
    changes: list[KnobChange]
    base_value: float
    value: float
    """The winner's, on the seeds of the check, as is `base_value`."""
    knobs: list[str]
    """The plugins and resources whose weights were searched."""
    idle_plugins: list[str]
    """Left out, since they score every node alike for every pod here."""
    against: str | None
    """The metric that pays most for a better `metric`."""
    budget: int
    runs: int
    search_seeds: list[int]
