"""What the heatmap routes return."""

from msgspec import Struct


class HeatmapNode(Struct):
    name: str
    requested: float
    allocatable: float
    pods: int
    placed: int
    """Those of `pods` that this run placed."""
    cordoned: bool


class HeatmapGroup(Struct):
    name: str
    """The label's value; empty for nodes without it."""
    requested: float
    allocatable: float
    nodes: list[HeatmapNode]


class Heatmap(Struct):
    """The cluster after a run, in cores, bytes or devices."""

    group_by: str
    resource: str
    groups: list[HeatmapGroup]
    labels: list[str]
    """Labels worth grouping by."""
    resources: list[str]
