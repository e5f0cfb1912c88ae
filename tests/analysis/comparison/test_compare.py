import msgspec
import pytest

from schedviz.analysis.comparison.compare import compare, conclude
from schedviz.analysis.comparison.moves import differences
from schedviz.analysis.comparison.replays import Measurement, MissingProfile, Subject, measure, measurement_of
from schedviz.analysis.results import RunOptions
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.messages import InputError
from schedviz.engine.decision import Decision
from schedviz.engine.history import History
from tests.analysis.comparison.pairs import PACKING, SHOP, compared, on_label, profile, tuned, warnings_of
from tests.builders import HOST, REQUIRED, config, node, pod, read, running, workload


def test_packing_is_told_in_plain_words():
    comparison = compared(SHOP, config(profiles=[PACKING]))

    assert comparison.verdict[:3] == [
        "Frees 5 of 6 nodes.",
        "4 workloads lose their spread over zones.",
        "Nothing new is pending.",
    ]
    assert {(each.zone_skew_base, each.zone_skew_proposed, each.spread) for each in comparison.workloads} == {
        (0, 3, "worse")
    }
    assert sum(each.moved for each in comparison.workloads) == len(comparison.moved) == 10
    assert "moves no running pod" in comparison.caveat
    assert comparison.warnings == []


def test_a_configuration_against_itself_changes_nothing():
    comparison = compared([*SHOP, pod("huge", 99)], config())

    assert comparison.verdict == ["No pod moves, and no metric changes.", "Nothing new is pending."]
    assert comparison.moved == comparison.workloads == comparison.warnings == []
    assert {each.change for each in comparison.metrics.values()} == {"none"}


def differing(objects, before, after):
    cluster = Simulation(read([*map(node, "abc"), *objects])).cluster
    logs = [
        [
            Decision(pod.key, "unschedulable", "") if on == "-" else Decision(pod.key, "scheduled", "", on)
            for pod, on in zip(cluster.pods, side, strict=True)
        ]
        for side in (before, after)
    ]
    found = differences(cluster, *(History(cluster, log) for log in logs))
    return [f"{pod.key[-1]}:{'abc'[old]}{'abc'[new]}" for pod, old, new in found.shifts], len(found.newly_pending)


@pytest.mark.parametrize(
    ("before", "after", "moves", "newly_pending"),
    [
        ("abc", "bca", [], 0),
        ("ab-", "-ab", [], 0),
        ("aab", "baa", [], 0),
        ("aab", "abc", ["2:bc"], 0),
        ("aba", "bac", ["2:ac"], 0),
        ("abc", "b-c", [], 1),
        ("a-b", "-cb", ["1:ac"], 0),
        ("aaa", "bc-", ["0:ab", "1:ac"], 1),
    ],
)
def test_replicas_that_trade_places_have_not_moved(before, after, moves, newly_pending):
    assert differing([workload("Deployment", "web", replicas=3)], before, after) == (moves, newly_pending)


def test_ownerless_pods_that_trade_places_have_moved():
    assert differing([pod("task-0"), pod("task-1")], "ab", "ba") == (["0:ab", "1:ba"], 0)


def test_a_workload_that_takes_anothers_room_is_not_hidden_by_the_total():
    objects = [node("a", 4), node("b", 3), pod("first", 3), pod("on-a", 3, nodeSelector={HOST: "a"})]
    objects.append(pod("on-b", 3, nodeSelector={HOST: "b"}))
    comparison = compared(objects, config(profiles=[PACKING]))

    assert comparison.metrics["unschedulable"].change == "none"
    assert comparison.verdict == ["Leaves 1 pod of 1 workload newly pending."]
    assert comparison.workloads[0].newly_pending == ["default/on-b"]


RUNNING = [node("a"), node("b"), *(running(f"web-{n}", "a", "ReplicaSet/web") for n in range(2))]


def test_actual_is_today_before_the_scenario():
    waiting = [pod("new"), pod("held", schedulingGates=[{"name": "g"}]), pod("foreign", schedulerName="other")]
    metrics = compared(RUNNING + waiting, config(), scenario=[{"addNodes": {"like": "a", "count": 3}}]).metrics

    assert (metrics["nodes_used"].actual, metrics["nodes_used"].base) == (1, 3)
    assert (metrics["unschedulable"].actual, metrics["unschedulable"].base) == (1, 0)
    assert metrics["cpu_stddev"].actual == 0.25


def test_a_base_that_strands_running_pods_is_flagged():
    objects = [node("a", unschedulable=True), running("web", "a", "ReplicaSet/web")]

    assert "default/web" in warnings_of(compared(objects, config()))["base-strands-pods"]


def test_pods_must_not_vanish_with_their_profile():
    with pytest.raises(MissingProfile, match=r"no profile default-scheduler.*2 pods.*--profile packer"):
        compared(RUNNING, tuned("packer"))


def test_the_default_scheduler_can_be_compared_with_a_profile_of_another_name():
    comparison = compared(SHOP, config(profiles=[profile(), PACKING | {"schedulerName": "packer"}]), profile="packer")

    assert comparison.verdict[0] == "Frees 5 of 6 nodes."
    assert "`default-scheduler` in the base" in warnings_of(comparison)["profiles-differ"]
    with pytest.raises(InputError, match="no profile 'pakcer'"):
        compared(SHOP, tuned("packer"), profile="pakcer")


def test_an_added_profile_lifts_no_pod_that_the_base_cannot():
    batch = [running(f"job-{n}", "b", "Job/job", schedulerName="batch") for n in range(3)]
    only_a = {"NodeAffinity": {"addedAffinity": {REQUIRED: {"nodeSelectorTerms": [on_label(HOST, "a")]}}}}
    comparison = compared(RUNNING + batch, config(profiles=[profile(), profile("batch", args=only_a)]))

    assert comparison.verdict[0] == "No pod moves, and no metric changes."
    assert "3 pods" in warnings_of(comparison)["profile-added"]


@pytest.mark.parametrize(
    ("base", "proposed", "code", "words"),
    [
        (tuned(Trimaran=1), tuned(Trimaran=5), "difference-not-modelled", "differ only"),
        (config(), config(extenders=[{"urlPrefix": "http://e", "filterVerb": "f"}]), "difference-not-modelled", "only"),
        (config(), tuned(Trimaran=5, NodeAffinity=9), "difference-not-modelled", "also differ"),
        (config(), tuned(Trimaran=5), "unknown-plugin", "As proposed: "),
        (config(), config(leaderElection={"leaderElect": False}), "no-difference", "nothing"),
    ],
)
def test_what_is_not_modelled_is_said(base, proposed, code, words):
    assert words in warnings_of(compared(SHOP, proposed, base, seeds=2))[code]


@pytest.mark.parametrize("options", [{"seeds": 1}, {"ties": "name"}])
def test_one_replay_cannot_show_noise(options):
    comparison = compared(SHOP, config(), **options)

    assert comparison.seeds == [0]
    assert "noise-unknown" in warnings_of(comparison)


def test_with_nothing_pending_the_pending_mode_compares_nothing():
    assert "nothing-scheduled" in warnings_of(compared(RUNNING, config(profiles=[PACKING]), mode="pending"))


def test_stored_measurements_give_the_same_comparison():
    subject, configs = Subject(read(SHOP), RunOptions("replay", seed=7)), (config(), config(profiles=[PACKING]))
    stored = msgspec.json.encode([[measure(subject, each, seed) for seed in (7, 8)] for each in configs])
    sides = msgspec.json.decode(stored, type=list[list[Measurement]])
    logs = tuple(subject.simulation(each).run().decisions for each in configs)

    assert measurement_of(subject.simulation(configs[1]), logs[1]) == sides[1][0]
    assert (
        conclude(subject, *configs, *sides)
        == conclude(subject, *configs, *sides, logs=logs)
        == compare(subject, *configs, 2)
    )


@pytest.mark.parametrize("options", [{}, {"profile": "default-scheduler"}])
def test_a_gain_from_turning_off_a_filter_is_not_passed_off_as_a_gain(options):
    overfull = [node("a"), workload("Deployment", "web", replicas=6)]
    comparison = compared(overfull, tuned(off=["NodeResourcesFit"]), **options)

    assert comparison.verdict[:2] == [
        "Turns off a filter, so pods may go where they cannot run.",
        "Leaves 2 fewer pods pending.",
    ]
    assert "with NodeResourcesFit." in warnings_of(comparison)["filter-dropped"]


def test_the_verdict_does_not_vouch_for_a_change_that_was_not_tried():
    [unmodelled] = compared(SHOP, tuned(Trimaran=5), seeds=2).verdict
    [idle] = compared(RUNNING, config(profiles=[PACKING]), mode="pending").verdict

    assert "says nothing about the change" in unmodelled
    assert "says nothing about the change" in idle
    assert compared(SHOP, tuned(Trimaran=5, NodeAffinity=9)).verdict[0] == "Part of the change is not modelled."


def test_another_victim_is_not_hidden_by_the_total():
    def only_on(name):
        return tuned(
            args={"NodeAffinity": {"addedAffinity": {REQUIRED: {"nodeSelectorTerms": [on_label(HOST, name)]}}}}
        )

    objects = [node("a", 1), node("b", 1), running("cache", "a"), running("db", "b"), pod("urgent", priority=9)]
    comparison = compared(objects, only_on("b"), only_on("a"))

    assert comparison.metrics["preempted"].change == "none"
    assert comparison.verdict[-1] == "On the first seed, it preempts 1 pod that the base spares."
