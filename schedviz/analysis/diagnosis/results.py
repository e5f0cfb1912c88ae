"""What a diagnosis says. In its sentences, names of pods, nodes, claims and labels stand between backticks."""

from typing import Literal

from msgspec import Struct, field

Criterion = Literal["only", "budget", "priority", "priority-sum", "victims", "start-time", "tie"]


class Blocker(Struct):
    code: str
    """The kind of cause, like `fragmented` or `repelled`."""
    message: str
    notes: list[str] = field(default_factory=list)
    """Further sentences on the same cause."""
    pods: list[str] = field(default_factory=list)
    """The first pods concerned, those that the sentences name among them. Likewise `nodes` and `claims`."""
    nodes: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    plugin: str | None = None


class Gap(Struct):
    """One way in which a node falls short."""

    plugin: str
    detail: str
    amount: str | None
    """By how much, where that can be counted: `2 cpu short`."""


class Miss(Struct):
    node: str
    gaps: list[Gap]


class Victim(Struct):
    pod: str
    priority: int
    requests: dict[str, float]
    """In cores, bytes or devices."""
    budgets: list[str]
    """The PodDisruptionBudgets that cover it, as NS/NAME."""
    breaks_budget: bool


class PreemptionCandidate(Struct):
    node: str
    victims: list[Victim]
    lost_on: Criterion | None
    """The first of upstream's criteria by which the chosen node is better. None for the chosen node."""


class Preemption(Struct):
    criterion: Criterion
    """What chose the node over the next best."""
    message: str
    notes: list[str]
    candidates: list[PreemptionCandidate]
    """The chosen node, then the best of the others."""
    candidate_count: int


class Diagnosis(Struct):
    blockers: list[Blocker]
    """The most telling first. For a preempting pod, why no node had room as things stood."""
    misses: list[Miss]
    """The first of the nodes that fail the fewest filters, nearest first."""
    miss_count: int
    """How many nodes fail that few."""
    miss_filters: int
    """How few that is."""
    preemption: Preemption | None = None
