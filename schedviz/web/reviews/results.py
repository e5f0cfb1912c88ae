"""What the routes of a proposal answer with, beside the analysis layer's own types."""

from typing import Literal
from uuid import UUID

from msgspec import Struct

from schedviz.analysis.comparison.results import Comparison, MetricChange, RequirementResult
from schedviz.cluster.messages import Notice


class Counts(Struct):
    """Of pods, in the replays of the first seed."""

    moved: int
    newly_pending: int
    no_longer_pending: int
    newly_preempted: int
    workloads: int
    """Those for which something changes."""


class Conclusion(Struct):
    """As it is stored: with no requirement judged, and with the long lists kept apart."""

    comparison: Comparison
    counts: Counts


class SnapshotComparison(Struct):
    snapshot: UUID
    snapshot_name: str
    base_run: UUID
    """An ordinary run, of the first seed, as is `proposed_run`."""
    proposed_run: UUID
    result: "ComparisonSummary | None"
    """Null until the proposal's status is `succeeded`, as is `counts`."""
    counts: Counts | None


class ComparisonSummary(Struct):
    """A Comparison without the lists that `moves/` and `workloads/` serve."""

    verdict: list[str]
    metrics: dict[str, MetricChange]
    requirements: list[RequirementResult]
    warnings: list[Notice]
    seeds: list[int]
    nodes: int
    pods: int
    kubernetes_version: str
    engine_version: str
    caveat: str


class JudgedRequirement(Struct):
    expression: str
    set_by: Literal["cluster", "proposal"]
    met: bool | None
    """On every snapshot. Null until the comparison has succeeded."""


class Terms(Struct):
    """What a cluster asks of a proposal, and who has answered."""

    approvals_needed: int
    requirements: list[str]
    approved_by: list[str]
    changes_requested_by: list[str]


class Allowed(Struct):
    """What the user who asks may do now."""

    comment: bool
    approve: bool
    request_changes: bool
    edit: bool
    revise: bool
    apply: bool
    close: bool
    reopen: bool
