"""Find the least invasive changes that give a pod a node."""

from collections.abc import Callable, Sequence

from schedviz.analysis.fixes.results import Fixes
from schedviz.analysis.simulation import Simulation
from schedviz.engine.decision import Decision


def find_fixes(
    simulation: Simulation,
    decisions: Sequence[Decision],
    pod_key: str,
    progress: Callable[[int, int], None] | None = None,
) -> Fixes:
    return Fixes([], "No search for fixes was made.")
