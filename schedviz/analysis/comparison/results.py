"""What a comparison found. Proposals store it, so a field that is added needs a default."""

from typing import Literal

from msgspec import Struct

from schedviz.cluster.messages import Notice

Change = Literal["none", "noise", "better", "worse"]
Cause = Literal["score", "filter", "sampling", "followed"]


class MetricChange(Struct):
    actual: float
    """With every pod where the snapshot has it."""
    base: float
    """The mean over the seeds, as is `proposed`."""
    proposed: float
    noise: float
    """How large a difference the seed alone causes."""
    change: Change
    base_by_seed: list[float]
    proposed_by_seed: list[float]


class Move(Struct, rename={"from_": "from"}):
    """A pod that the two replays of the first seed put on different nodes."""

    pod: str
    workload: str
    from_: str
    to: str
    plugin: str | None
    """The one that tipped it. None if it only followed earlier moves."""
    cause: Cause
    rival: str | None = None
    """Where the base would put it, given the cluster as the proposed replay had it. None if on `to`, or nowhere."""


class WorkloadChange(Struct):
    """Counted in the replays of the first seed."""

    workload: str
    pods: int
    moved: int
    newly_pending: list[str]
    no_longer_pending: list[str]
    newly_preempted: list[str]
    zone_skew_base: float | None
    zone_skew_proposed: float | None
    spread: Change
    """Over zones, judged on all seeds."""


class RequirementResult(Struct):
    expression: str
    met: bool
    detail: str
    """The figures that were compared."""


class Comparison(Struct):
    verdict: list[str]
    """A few plain sentences, the most important first."""
    metrics: dict[str, MetricChange]
    moved: list[Move]
    workloads: list[WorkloadChange]
    """Those for which something changes, the worst hit first."""
    requirements: list[RequirementResult]
    warnings: list[Notice]
    seeds: list[int]
    nodes: int
    pods: int
    kubernetes_version: str
    engine_version: str
    caveat: str = ""
    """What a replay does and does not show."""
