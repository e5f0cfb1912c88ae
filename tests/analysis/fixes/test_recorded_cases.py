"""On a seeded part of the real scheduler's recorded cases, nearly every pending pod has a fix, and every fix works."""

import json
import random
from collections import Counter

import msgspec
import pytest

from schedviz.analysis.fixes.search import find_fixes
from schedviz.analysis.results import RunOptions
from schedviz.analysis.scenario import read_scenario
from schedviz.analysis.simulation import Simulation
from schedviz.analysis.tables import last_attempts
from schedviz.engine.config import read_config
from tests.builders import read
from tests.conformance.case_files import committed_files, read_cases, release_of

PODS_A_CASE = 2


def tally(case, options, chosen):
    """By how their fixes end, the `chosen` of a case's pods without a node. Applies each fix as a user would."""
    snapshot, config = read(case["objects"]), read_config(json.dumps(case["config"]), "config")
    simulation = Simulation(snapshot, config, options)
    decisions, counts = simulation.run().decisions, Counter()
    for pending in chosen([each for each in last_attempts(decisions) if not each.node and each.outcome != "ignored"]):
        found, outcomes = find_fixes(simulation, decisions, pending.pod), set()
        for fix in found.fixes:
            scenario = read_scenario(msgspec.json.encode(fix.scenario), "fix.json")
            again = last_attempts(Simulation(snapshot, config, options, scenario).run().decisions)
            own = next(each for each in again if each.pod == pending.pod)
            assert own.node == fix.node, (case["name"], fix)
            outcomes.add(own.outcome)
            assert 1 <= len(fix.kinds) <= 2
            assert not any("volumes" in step.get("patch", {}).get("merge", {}).get("spec", {}) for step in fix.scenario)
        claims = simulation.cluster.pod_by_key[pending.pod].template.claims
        is_held = not found.fixes and any(each.partition("/")[2] in found.note for each in claims)
        assert outcomes != {"scheduled", "preempting"}
        counts[outcomes.pop() if outcomes else "held by a claim" if is_held else "unfixed"] += 1
    return counts


@pytest.mark.parametrize(("mode", "ties", "every"), [("pending", "name", 1), ("replay", "hash", 2)])
def test_nine_in_ten_have_a_fix_and_every_fix_gives_the_pod_its_node(mode, ties, every):
    luck, counts = random.Random(mode), Counter()
    for path in committed_files()[::every]:
        case = luck.choice(read_cases(path))
        options = RunOptions(mode, ties=ties, kubernetes_version=release_of(case))
        counts += tally(case, options, lambda pods: luck.sample(pods, min(len(pods), PODS_A_CASE)))

    assert counts["scheduled"] >= 0.9 * (counts.total() - counts["held by a claim"]) > 15, counts
