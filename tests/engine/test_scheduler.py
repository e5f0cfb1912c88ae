from collections import Counter

from tests.builders import Ran, config, mounting, near, node, pod, running, thing, workload

TWINS = [node("a"), node("b")]
MANY = [node(f"n{number:03}") for number in range(300)]


def created(minute):
    return {"uid": str(minute), "creationTimestamp": f"2026-01-01T00:{minute:02}:00Z"}


def test_the_queue_goes_by_priority_then_age_then_file_order():
    pods = [pod("new-1"), pod("late", meta=created(9)), pod("new-2"), pod("early", meta=created(1))]

    ran = Ran([*TWINS, *pods, thing("PriorityClass", "high", value=1), pod("urgent", priorityClassName="high")])

    assert list(ran.nodes) == ["urgent", "early", "late", "new-1", "new-2"]


def test_a_pod_that_waits_for_another_is_retried_after_all_first_attempts():
    chain = [
        pod("c", affinity=near("b")),
        pod("b", labels={"app": "b"}, affinity=near("a")),
        pod("a", labels={"app": "a"}),
    ]

    ran = Ran([*TWINS, *chain, pod("never", affinity=near("nobody"))])

    assert [(each.pod[8:], each.node, each.retry) for each in ran.decisions[4:]] == [("b", "a", True), ("c", "a", True)]
    assert (ran.result.summary.scheduled, ran.result.summary.unschedulable) == (3, 1)


def test_a_failure_is_not_shared_once_the_cluster_has_changed():
    ran = Ran(
        [*TWINS, pod("early", affinity=near("db")), pod("db", labels={"app": "db"}), pod("late", affinity=near("db"))]
    )

    assert [each.node for each in ran.decisions[:3]] == [None, "a", "a"]


def test_a_replay_moves_only_what_a_controller_would_make_again():
    dump = [
        *TWINS,
        workload("ReplicaSet", "web", meta={"uid": "1"}),
        *(running(f"web-{number}", "a", "ReplicaSet/web", labels={"app": "web"}) for number in range(2)),
        running("agent", "a", "DaemonSet/agent", cpu=0),
        running("static", "a", "Node/a", cpu=0),
        running("ownerless", "a", cpu=0),
        running("batch", "a", "Job/batch", cpu=0, schedulerName="volcano"),
        running("claimant", "a", "Job/train", cpu=0, resourceClaims=[{"name": "gpu"}]),
    ]

    ran = Ran(dump, mode="replay")

    assert ran.nodes == {"web-0": "b", "web-1": "a"}
    assert (ran["web-0"].previous_node, ran.result.summary.bound) == ("a", 5)
    assert ran.warnings["resource-claims"].pods == ("default/claimant",)


def test_one_profile_can_take_every_pod():
    objects, packer = [*TWINS, pod("web")], config(profiles=[{"schedulerName": "packer"}])

    assert Ran(objects, packer)["web"].outcome == "ignored"
    assert Ran(objects, packer, profile="packer")["web"].outcome == "scheduled"


def test_a_seed_repeats_and_seeds_share_ties_fairly():
    objects = [*(node(name) for name in "abcd"), pod("web")]

    winners = [Ran(objects, ties="hash", seed=seed)["web"].node for seed in range(200)]

    assert winners[:20] == [Ran(objects, ties="hash", seed=seed)["web"].node for seed in range(20)]
    assert all(30 <= count <= 70 for count in Counter(winners).values())


def test_the_seed_sets_where_sampling_starts():
    starts = {Ran([*MANY, pod("web")], ties="hash", seed=seed)["web"].search_start for seed in range(5)}

    assert len(starts) == 5
    assert Ran([*MANY, pod("web")], seed=3)["web"].search_start == 0


def test_with_no_scorer_the_first_feasible_node_is_taken():
    unscored = config(profiles=[{"plugins": {"score": {"disabled": [{"name": "*"}]}}}])

    ran = Ran([node("a"), node("b"), node("c", cpu=64), *(pod(name) for name in "wxyz")], unscored)

    assert list(ran.nodes.values()) == ["a", "b", "c", "a"]


def test_preemption_weighs_only_its_candidates_but_goes_on_to_spare_a_budget():
    def chosen(*extra):
        residents = [
            running(f"on-{n:03}", f"n{n:03}", cpu=4, priority=-n, labels={"low": str(n < 200)}) for n in range(300)
        ]
        return Ran(
            [*MANY, *residents, *extra, thing("PriorityClass", "high", value=1), pod("new", priorityClassName="high")]
        )

    spent = thing("PodDisruptionBudget", "b", spec={"selector": {"matchLabels": {"low": "True"}}}, status={})

    assert chosen()["new"].node == "n099"
    assert chosen(spent)["new"].node == "n200"


def test_a_lifted_pods_volume_is_detached_with_it():
    bound = {"uid": "1", "annotations": {"pv.kubernetes.io/bind-completed": "yes"}}
    attached = {"attacher": "disk.io", "nodeName": "a", "source": {"persistentVolumeName": "disk"}}
    dump = [
        node("a"),
        thing("CSINode", "a", spec={"drivers": [{"name": "disk.io", "allocatable": {"count": 1}}]}),
        thing("PersistentVolume", "disk", spec={"csi": {"driver": "disk.io", "volumeHandle": "1"}}),
        thing("PersistentVolumeClaim", "data", bound, spec={"volumeName": "disk"}),
        thing("VolumeAttachment", "disk", spec=attached),
        running("db-0", "a", "StatefulSet/db", volumes=mounting("data")),
    ]

    assert Ran(dump, mode="replay").nodes == {"db-0": "a"}
    assert Ran(dump).details("db-0") == {}
