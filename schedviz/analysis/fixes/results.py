"""Fixes, as the CLI prints them and the API returns them."""

from typing import Any, Literal

from msgspec import Struct

FixKind = Literal[
    "request",
    "toleration",
    "node-affinity",
    "pod-affinity",
    "anti-affinity",
    "spread",
    "host-port",
    "label",
    "uncordon",
    "quota",
    "limit-range",
    "gate",
    "priority",
    "add-nodes",
]


class Fix(Struct):
    description: str
    node: str
    """Where the pod went in the run that proved it."""
    scenario: list[dict[str, Any]]
    """The run's own steps, then the fix's."""
    kinds: list[FixKind]
    """One for each of its one or two changes."""
    commands: list[str]
    """Shell lines. Where no command can make a change, a caveat says what to do instead."""
    caveats: list[str]


class Fixes(Struct):
    fixes: list[Fix]
    """Least invasive first."""
    note: str | None = None
    """Why there is none, or what else to know."""
