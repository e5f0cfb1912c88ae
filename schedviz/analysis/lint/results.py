"""What lint gives. The command line and the API both print these."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from schedviz.cluster.messages import Notice

Severity = Literal["error", "warning", "info"]

MOST_OF_A_CODE = 100

_GRAVEST_FIRST = get_args(Severity)


class Finding(Struct, omit_defaults=True):
    code: str
    severity: Severity
    message: str
    remedy: str
    objects: tuple[str, ...] = ()
    """The first workloads as KIND/NS/NAME, or nodes as Node/NAME."""
    pods: int = 0
    """How many pods it concerns, if that is known."""
    config: str | None = None
    """The configuration that it is in."""
    path: str | None = None
    """The place in that configuration."""


class Findings(Struct):
    findings: list[Finding]
    elsewhere: int = 0
    """How many more the snapshot has, about its workloads and nodes."""


class LintReport(Struct):
    findings: list[Finding]
    """The gravest first."""
    omitted: dict[str, int]
    """By code, how many more there are than are listed."""
    config: str | None
    """What was checked: the configuration given, or those in the dump. Null for the upstream defaults."""
    config_in_dump: bool
    kubernetes_version: str
    nodes: int
    workloads: int
    warnings: list[Notice]


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """The gravest first; then the configuration's, since one of those touches every pod; then by code and reach."""
    return sorted(
        findings, key=lambda each: (_GRAVEST_FIRST.index(each.severity), each.config is None, each.code, -each.pods)
    )


def bounded(findings: Iterable[Finding]) -> tuple[list[Finding], dict[str, int]]:
    """The first of each code, and how many others there are."""
    kept, seen = [], Counter[str]()
    for each in in_order(findings):
        seen[each.code] += 1
        if seen[each.code] <= MOST_OF_A_CODE:
            kept.append(each)
    return kept, {code: count - MOST_OF_A_CODE for code, count in seen.items() if count > MOST_OF_A_CODE}
