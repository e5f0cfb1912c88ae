import random
from copy import copy

import msgspec
import numpy as np
import pytest

from schedviz.analysis.weights.flips import _nearest_upset
from schedviz.engine.config import default_config, with_weights
from schedviz.engine.config.profiles import resolve
from tests.analysis.weights.stories import STORIES, reread
from tests.builders import PREFERRED, Ran, config, node, pod, running
from tests.conformance.generator.families import generate

DEFAULT = "default-scheduler"


def flips_of(ran, name):
    return [msgspec.structs.astuple(each) for each in ran.explain(name).flips]


def weighted(**weights):
    return reread(with_weights(default_config(), DEFAULT, weights))


def preferring(host, **weights):
    terms = [
        {
            "weight": weight,
            "preference": {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": [name]}]},
        }
        for name, weight in ({host: 100} | weights).items()
    ]
    return {"nodeAffinity": {PREFERRED: terms}}


def test_tug_of_war():
    case = STORIES["tug-of-war-default"]
    ran = Ran(case["objects"], config(**case["config"]))

    assert flips_of(ran, ran.decisions[-1].pod) == [
        ("NodeAffinity", 1, "k8s-0002"),
        ("InterPodAffinity", 3, "k8s-0002"),
    ]


def outright_winner(ran, explanation, plugin, weight):
    """Runs the pod's turn again under that weight, with the earlier pods where they were."""
    simulation = copy(ran.simulation)
    simulation.config = resolve(with_weights(simulation.config, explanation.profile, {plugin: weight}), [])
    history, decision = simulation.history(ran.decisions), ran.decisions[explanation.step]
    scheduler = simulation.scheduler(history.nodes_at(explanation.step))
    history.catch_up(scheduler, explanation.step)
    subject = simulation.cluster.pod_by_key[decision.pod]
    pipeline = scheduler.pipeline_for(subject)
    plan = pipeline.plan(subject.template)
    feasible = pipeline.search(subject, plan, decision.search_start).found.feasible
    if len(feasible) < 2 or (ranking := pipeline.rank(subject, plan, feasible)).tied > 1:
        return None
    return simulation.cluster.nodes.names[feasible[ranking.winner]]


def between(start, stop, rng):
    """The weights strictly between two, or if there are many, those at the ends and some more."""
    weights = range(min(start, stop) + 1, max(start, stop))
    return weights if len(weights) < 6 else [weights[0], weights[-1], *rng.sample(weights, 3)]


CASES = [(family, 910_000 + seed) for family in ("mixed", "profiles") for seed in range(4)]
CASES += [(family, 910_000) for family in ("sampling", "podaffinity", "defaultspread", "images", "latebinding")]


@pytest.mark.parametrize(("family", "seed"), CASES)
def test_every_flip_happens_at_its_weight_and_no_sooner(family, seed):
    case, rng = generate(family, seed), random.Random(seed)
    ran = Ran(case["objects"], config(**case["config"]), ties="hash", seed=seed)
    scored = [each for each in map(ran.explain, dict.fromkeys(d.pod for d in ran.decisions)) if each.contest][:5]

    assert any(each.flips for each in scored)
    for explanation in scored:
        for scorer in (each for each in explanation.scorers if not each.skipped):
            own = [each for each in explanation.flips if each.plugin == scorer.plugin]
            for flip in own:
                assert outright_winner(ran, explanation, flip.plugin, flip.weight) == flip.node != explanation.node
            lower = [each.weight for each in own if each.weight < scorer.weight] or [-1]
            higher = [each.weight for each in own if each.weight > scorer.weight] or [100_000]
            assert len(lower) == len(higher) == 1
            for weight in {*between(lower[0], scorer.weight, rng), *between(scorer.weight, higher[0], rng)}:
                assert outright_winner(ran, explanation, scorer.plugin, weight) in (None, explanation.node)


@pytest.mark.parametrize(("family", "seed"), CASES)
def test_a_whole_run_with_the_flips_weight_puts_the_first_pod_there(family, seed):
    case = generate(family, seed)
    ran = Ran(case["objects"], config(**case["config"]))
    first = ran.explain(next(each.pod for each in ran.decisions if each.node))

    for flip in first.flips:
        changed = reread(with_weights(ran.simulation.config, first.profile, {flip.plugin: flip.weight}))
        again = Ran(case["objects"], changed).decisions[first.step]
        assert (again.pod, again.node) == (first.pod, flip.node)
        assert again.score > again.runner_up_score


def test_the_search_agrees_with_trying_every_step_where_ties_abound():
    rng = np.random.default_rng(5)
    for _ in range(1500):
        totals, slopes = rng.integers(0, 12, (2, rng.integers(2, 7))) // [[1], [3]]
        winner = int(rng.choice((totals == totals.max()).nonzero()[0]))
        leaders = [(now == now.max()).nonzero()[0].tolist() for now in (totals + slopes * n for n in range(1, 10))]
        upsets = [(steps, each[0]) for steps, each in enumerate(leaders, 1) if len(each) == 1 and each != [winner]]

        assert _nearest_upset(totals, slopes, winner, 9) == next(iter(upsets), None)


def test_a_tie_between_twins_never_flips():
    assert flips_of(Ran([node("a"), node("b"), pod("web")]), "web") == []


def test_twins_that_overtake_together_are_no_flip():
    cluster = [node("a", cpu=2, memory="4Gi"), node("b"), pod("web", affinity=preferring("a"))]

    assert ("NodeAffinity", 0, "b") in flips_of(Ran(cluster), "web")
    assert flips_of(Ran([*cluster, node("c")]), "web") == []


def test_a_tied_decision_flips_as_soon_as_the_tie_breaks_the_other_way():
    # a is 25 points emptier, and b is 25 points more preferred.
    nodes = [node("a", cpu=4, memory="4Gi"), node("b", cpu=2, memory="2Gi")]
    ran = Ran([*nodes, pod("web", affinity=preferring("b", a=75))], weighted(NodeAffinity=1))

    assert (ran["web"].node, ran.explain("web").contest.tied) == ("a", 2)
    assert flips_of(ran, "web") == [("NodeAffinity", 2, "b"), ("NodeResourcesFit", 0, "b")]


def test_no_flip_needs_a_weight_that_the_scheduler_cannot_hold():
    cluster = [node("a", cpu=2, memory="2Gi"), node("b", memory="4Gi"), pod("web", affinity=preferring("a"))]

    assert ("NodeResourcesFit", 4_000_001, "b") in flips_of(Ran(cluster, weighted(NodeAffinity=10**6)), "web")
    assert [each[0] for each in flips_of(Ran(cluster, weighted(NodeAffinity=10**9)), "web")] == ["NodeAffinity"]


def test_no_flip_makes_the_scheduler_refuse_a_negative_weight():
    cluster = [node("a", cpu=2, memory="2Gi"), node("b", memory="4Gi"), pod("web", affinity=preferring("b"))]
    ran = Ran(cluster, weighted(TaintToleration=1, NodeAffinity=4, NodeResourcesFit=-4))

    assert flips_of(ran, "web") == []  # NodeAffinity at 0 would leave a sum of -3, and Fit at -17 one of -12.


def test_turning_off_the_only_scorer_is_no_flip():
    only = {"score": {"disabled": [{"name": "*"}], "enabled": [{"name": "NodeResourcesFit"}]}}
    ran = Ran([node("a"), node("b", cpu=8), pod("web")], config(profiles=[{"plugins": only}]))

    assert (ran["web"].node, flips_of(ran, "web")) == ("b", [])


def test_a_running_pods_flips_are_against_todays_winner():
    nodes = [node("a", cpu=2, memory="2Gi"), node("b", memory="4Gi")]
    ran = Ran([*nodes, running("web", "b", affinity=preferring("a"))])

    assert ran.explain("web").contest.winner == "a"
    assert flips_of(ran, "web") == [("NodeAffinity", 0, "b"), ("NodeResourcesFit", 9, "b")]
