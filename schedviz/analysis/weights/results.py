"""What the weights did in a whole run. Each pod counts once, by its last attempt."""

from msgspec import Struct


class PodCount(Struct):
    count: int
    examples: list[str]
    """The first few of these pods, each of another workload."""


class PluginInfluence(Struct):
    plugin: str
    weight: int
    decided: PodCount
    """One node won outright, and this plugin gave it most over the runner-up."""
    overturned: PodCount
    """With this plugin's score off, another node wins outright."""
    no_effect: PodCount
    """It gave all feasible nodes the same score, or had nothing to score."""


class ProfileInfluence(Struct):
    profile: str
    scored: int
    """Pods for which at least two nodes were compared."""
    ties: PodCount
    """Several nodes shared the best total. With the plugins' `decided`, this adds up to `scored`."""
    plugins: list[PluginInfluence]


class Influence(Struct):
    profiles: list[ProfileInfluence]
    """Those that scored a pod."""
    unscored: int
    """Pods that were placed with no comparison: on the only node found, or by preemption."""
    matches_run: bool
    """False if today's engine places pods otherwise than the one that made the run. The counts are today's."""
