"""Why a pod moved: by hand on small clusters, and against a brute force on generated ones."""

import random
from collections import Counter

import pytest

from schedviz.analysis.comparison.compare import compare
from schedviz.analysis.comparison.replays import Subject
from schedviz.analysis.results import RunOptions
from schedviz.analysis.simulation import Simulation
from schedviz.engine.scheduler import Scheduler
from tests.analysis.comparison.pairs import compared, on_label, preferring, tuned
from tests.builders import HOST, PREFERRED, REQUIRED, ZONE, config, node, pod, read, running, workload
from tests.conformance.generator.families import generate


def why(comparison):
    return [
        (each.pod.removeprefix("default/"), each.from_, each.to, each.plugin, each.cause) for each in comparison.moved
    ]


def added(rules):
    return {"NodeAffinity": {"addedAffinity": rules}}


def test_a_pod_that_only_finds_its_node_taken_followed():
    objects = [node("a", 8), node("b", 7), pod("first", 5, affinity=preferring(HOST, "b")), pod("second", 5)]

    assert why(compared(objects, tuned(off=["NodeAffinity"]))) == [
        ("first", "b", "a", "NodeAffinity", "score"),
        ("second", "a", "b", None, "followed"),
    ]


@pytest.mark.parametrize(
    ("proposed", "plugin", "cause"),
    [
        (tuned(strategy="MostAllocated"), "NodeResourcesFit", "score"),
        (tuned(args=added(preferring(HOST, "small")["nodeAffinity"])), "NodeAffinity", "score"),
        (tuned(args=added({REQUIRED: {"nodeSelectorTerms": [on_label(HOST, "small")]}})), "NodeAffinity", "filter"),
        (tuned(strategy="MostAllocated", TaintToleration=100, ImageLocality=9), "NodeResourcesFit", "score"),
    ],
)
def test_the_change_that_tips_it_need_not_be_a_weight(proposed, plugin, cause):
    objects = [node("big", 16, "16Gi"), node("small", 4, "4Gi"), pod("p")]

    assert why(compared(objects, proposed)) == [("p", "big", "small", plugin, cause)]


def test_a_filter_that_is_turned_off_opens_a_node():
    objects = [node("plain", 2), node("tainted", 16, taints=[{"key": "k", "effect": "NoSchedule"}]), pod("p")]

    assert why(compared(objects, tuned(off=["TaintToleration"]))) == [
        ("p", "plain", "tainted", "TaintToleration", "filter")
    ]


def test_a_change_that_leaves_a_tie_to_luck_still_tipped_it():
    objects = [node("a"), node("b"), pod("p", affinity=preferring(HOST, "b"))]

    assert why(compared(objects, tuned(off=["NodeAffinity"]), ties="name")) == [
        ("p", "b", "a", "NodeAffinity", "score")
    ]


def test_with_no_scorer_left_the_first_node_is_taken_and_the_lost_score_is_blamed():
    unscored = config(profiles=[{"plugins": {"score": {"disabled": [{"name": "*"}]}}}])
    objects = [node("a"), node("b"), pod("p", affinity=preferring(HOST, "b"))]

    assert why(compared(objects, unscored, ties="name")) == [("p", "b", "a", "NodeAffinity", "score")]


def test_a_wider_search_finds_a_better_node():
    objects = [*(node(f"n{number:03}") for number in range(150)), node("z-best", 64, "128Gi"), pod("p")]

    assert why(compared(objects, config(percentageOfNodesToScore=100), ties="name")) == [
        ("p", "n000", "z-best", "percentageOfNodesToScore", "sampling")
    ]


def test_a_search_that_only_begins_elsewhere_did_not_follow_a_move():
    objects = [*(node(f"n{number:03}") for number in range(250)), pod("first"), pod("second")]

    assert why(compared(objects, config(percentageOfNodesToScore=100), ties="name")) == [
        ("second", "n120", "n001", "percentageOfNodesToScore", "sampling")
    ]


def test_a_preemptor_that_is_kept_off_a_node_blames_the_filter():
    objects = [node("a"), node("b"), running("x", "a", cpu=4), running("y", "b", cpu=4, priority=1)]
    proposed = tuned(args=added({REQUIRED: {"nodeSelectorTerms": [on_label(HOST, "b")]}}))
    comparison = compared([*objects, pod("vip", priority=9)], proposed, mode="pending")

    assert why(comparison) == [("vip", "a", "b", "NodeAffinity", "filter")]
    assert [pod for each in comparison.workloads for pod in each.newly_preempted] == ["default/y"]


def test_evicting_one_replica_in_place_of_another_moves_and_preempts_nothing_more():
    replicas = [running(f"web-{on}", on, "ReplicaSet/web", cpu=4) for on in "ab"]
    proposed = tuned(args=added({REQUIRED: {"nodeSelectorTerms": [on_label(HOST, "b")]}}))
    comparison = compared(
        [node("a"), node("b"), *replicas, pod("vip", priority=9)], proposed, mode="pending", ties="name"
    )

    assert why(comparison) == [("vip", "a", "b", "NodeAffinity", "filter")]
    assert [each.workload for each in comparison.workloads] == ["Pod/default/vip"]


SCORERS = ["NodeResourcesFit", "NodeAffinity", "PodTopologySpread", "InterPodAffinity", "TaintToleration"]


def random_profile(rng):
    weights = {each: rng.choice([1, 2, 7, 30]) for each in rng.sample(SCORERS, rng.randrange(4))}
    zone = on_label(ZONE, *rng.sample(["zone-0", "zone-1", "zone-a", "zone-b", "a", "b"], 4))
    rules = rng.choice(
        [{}, {}, {}, {PREFERRED: [{"weight": 50, "preference": zone}]}, {REQUIRED: {"nodeSelectorTerms": [zone]}}]
    )
    off = [each for each in rng.sample(SCORERS[1:], rng.choice([0, 0, 1])) if each not in weights]
    return tuned(strategy=rng.choice([None, "MostAllocated"]), args=added(rules), off=off, **weights)


def decided_afresh(simulation, config, log, step):
    """By a new scheduler, on a cluster that is rebuilt for this one pod."""
    history = simulation.history(log)
    rebuilt = simulation.scheduler(history.nodes_at(step))
    history.catch_up(rebuilt, step)
    scheduler = Scheduler(rebuilt.state, config, "default-scheduler")
    scheduler._search_start, scheduler._with_details = log[step].search_start, True
    return scheduler._attempt(simulation.cluster.pod_by_key[log[step].pod], is_retry=False)


def gains(was, now):
    def lead(decision, plugin):
        return decision.scores[now.node].get(plugin, 0) - decision.scores[was.node].get(plugin, 0)

    return {plugin: lead(now, plugin) - lead(was, plugin) for plugin in was.scores[was.node] | now.scores[now.node]}


def test_every_cause_agrees_with_a_brute_force():
    seen = Counter()
    for number in range(36):
        rng = random.Random(number)
        case = generate(
            rng.choice(["mixed", "mixed", "spread", "podaffinity", "preemption", "volumes"]), 800_000 + number
        )
        snapshot = read([*case["objects"], workload("Deployment", "extra", replicas=4)])
        base, proposed = random_profile(rng), random_profile(rng)
        options = RunOptions(
            rng.choice(["pending", "replay"]), "default-scheduler", number, rng.choice(["hash", "name"])
        )
        simulation = Simulation(snapshot, proposed, options)
        log = simulation.run().decisions
        for move in compare(Subject(snapshot, options), base, proposed, seeds=1).moved:
            step = max(step for step, each in enumerate(log) if each.pod == move.pod)
            was, now = (decided_afresh(simulation, each, log, step) for each in (base, proposed))
            seen[move.cause] += 1

            assert now.node == move.to
            assert (move.cause == "followed") == (was.node == now.node) == (move.plugin is None)
            assert move.rival == (None if was.node == now.node else was.node)
            if move.cause == "score" and was.feasible == now.feasible:
                assert gains(was, now)[move.plugin] == max(gains(was, now).values()) > 0
            elif move.cause == "score":
                assert {was.node, now.node} <= set(was.feasible) & set(now.feasible)
            elif move.cause != "followed":
                assert move.cause == "filter"
                assert was.eliminated_by.get(move.plugin) != now.eliminated_by.get(move.plugin)

    assert min(seen["score"], seen["filter"], seen["followed"]) > 5, seen
