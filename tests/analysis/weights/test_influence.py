from collections import Counter

import pytest
from msgspec.structs import replace

from schedviz.analysis.weights.influence import influence
from tests.builders import Ran, config, node, pod, running
from tests.conformance.generator.families import generate


def facts(explanation):
    """What the Pod screen shows, worked out from its numbers."""
    scored, contest = [each for each in explanation.nodes if each.scores], explanation.contest
    yield "scored"
    yield ("decided", contest.decided_by) if contest.tied == 1 else "ties"
    for plugin in (each.plugin for each in explanation.scorers):
        points = [each.scores[plugin].weighted if plugin in each.scores else 0 for each in scored]
        if len(set(points)) == 1:
            yield "no_effect", plugin
        without = [each.total - own for each, own in zip(scored, points, strict=True)]
        if without.count(max(without)) == 1 and without[0] != max(without):
            yield "overturned", plugin


@pytest.mark.parametrize("mode", ["pending", "replay"])
@pytest.mark.parametrize("family", ["mixed", "profiles", "replicas", "retries", "mixedpreemption"])
def test_the_counts_are_those_of_the_pod_screens(family, mode):
    case = generate(family, 920_001)
    ran = Ran(case["objects"], config(**case["config"]), mode=mode, ties="hash")
    explanations = [ran.explain(key) for key in dict.fromkeys(each.pod for each in ran.decisions)]

    result = influence(ran.simulation, ran.decisions)

    assert result.matches_run
    assert result.unscored == sum(bool(each.node and not each.contest) for each in explanations)
    assert {each.profile for each in result.profiles} == {each.profile for each in explanations if each.contest}
    for profile in result.profiles:
        told = {each.pod: set(facts(each)) for each in explanations if each.contest and each.profile == profile.profile}
        counts = {"ties": profile.ties} | {
            (fact, each.plugin): getattr(each, fact)
            for each in profile.plugins
            for fact in ("decided", "overturned", "no_effect")
        }
        totals = Counter({fact: each.count for fact, each in counts.items()}, scored=profile.scored)
        assert totals == Counter(fact for each in told.values() for fact in each)
        for fact, each in counts.items():
            assert bool(each.examples) == bool(each.count)
            assert all(fact in told[example] for example in each.examples)


def test_a_run_with_nothing_scored_has_no_profiles():
    ran = Ran([node("a"), running("old", "a"), pod("new")])

    result = influence(ran.simulation, ran.decisions)

    assert (result.profiles, result.unscored) == ([], 1)


def test_a_log_that_todays_engine_would_not_make_is_noticed():
    ran = Ran([node("a"), node("b"), pod("new")])

    assert not influence(ran.simulation, [replace(ran["new"], node="b")]).matches_run
