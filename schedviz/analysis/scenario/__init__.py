"""Scenarios: changes to a snapshot, made in order before a run."""

from schedviz.analysis.scenario.reader import parse_scenario, read_scenario, to_plain
from schedviz.analysis.scenario.step import Scenario

__all__ = ["Scenario", "parse_scenario", "read_scenario", "to_plain"]
