import pytest

from schedviz.cluster.snapshot import DUMP_COMMAND
from tests.builders import Ran, config, mounting, near, node, pod, running, thing

FROM_CLUSTER = {"uid": "1"}
TAINTED = node("b", taints=[{"key": "team", "value": "ml", "effect": "NoSchedule"}])


def judged(message, cpu):
    condition = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message}
    return pod("new", cpu=cpu, meta=FROM_CLUSTER, status={"conditions": [condition]})


@pytest.mark.parametrize(
    ("reasons", "cpu", "agrees"),
    [
        (
            "1 Insufficient cpu, 1 node(s) had untolerated taint(s). no new claims to deallocate, preemption: 0/2",
            9,
            True,
        ),
        (
            "5 Insufficient cpu, 1 node(s) had untolerated taint {team: ml}, 2 node(s) had untolerated taint {a: }.",
            9,
            True,
        ),
        ("1 Insufficient cpu, 1 node(s) had taint {team: ml}, that the pod didn't tolerate.", 9, True),
        ("2 node(s) exceed max volume count.", 9, False),
        ("1 Insufficient cpu, 1 node(s) had untolerated taint(s).", 1, False),
    ],
)
def test_the_real_schedulers_verdict_is_set_beside_ours(reasons, cpu, agrees):
    message = f"0/2 nodes are available: {reasons}"

    ran = Ran([node("a"), TAINTED, judged(message, cpu)])

    recorded = ran.explain("new").recorded
    assert (recorded.message, recorded.agrees) == (message, agrees)
    assert ("verdict-differs" in ran.warnings) != agrees


@pytest.mark.parametrize(
    ("objects", "code", "outcome"),
    [
        ([pod("new", resourceClaims=[{"name": "gpu"}])], "resource-claims", "scheduled"),
        ([pod("new", meta=FROM_CLUSTER, volumes=mounting("data"))], "volumes-missing", "scheduled"),
        ([pod("new", volumes=mounting("data"))], "claim-not-found", "unschedulable"),
        (
            [thing("PersistentVolumeClaim", "data"), pod("new", volumes=mounting("data"))],
            "claim-not-provisioned",
            "unschedulable",
        ),
        ([pod("new", priority=5)], "priority-by-hand", "scheduled"),
        ([pod("new", schedulerName="volcano")], "no-profile", "ignored"),
    ],
)
def test_what_is_not_modelled_names_its_pods(objects, code, outcome):
    ran = Ran([node("a"), pod("plain"), *objects])

    assert {code: each.pods for code, each in ran.warnings.items() if each.pods} == {code: ("default/new",)}
    assert "default/new" in ran.warnings[code].message
    assert ran["new"].outcome == outcome


def test_an_unknown_plugin_names_the_pods_of_its_profile():
    gangs = {"schedulerName": "gangs", "plugins": {"multiPoint": {"enabled": [{"name": "Gangs"}]}}}
    both = config(profiles=[{"schedulerName": "default-scheduler"}, gangs])

    ran = Ran([node("a"), pod("plain"), pod("new", schedulerName="gangs")], both)

    assert ran.warnings["plugin-left-out"].pods == ("default/new",)


def test_a_pod_that_names_its_node_bypasses_the_scheduler_and_may_overcommit():
    ran = Ran(
        [node("a"), node("b"), running("old", "a", cpu=3), pod("big", cpu=2, nodeName="a"), pod("fine", nodeName="b")]
    )

    assert (ran.decisions, ran.result.summary.bound) == ([], 3)
    assert ran.warnings["node-name-overcommit"].pods == ("default/big",)


def test_pods_on_nodes_that_the_dump_lacks_are_left_out():
    ran = Ran([node("a"), running("lost", "gone"), running("done", "a", status={"phase": "Succeeded"})])

    assert (ran.result.summary.pods, ran.warnings["node-missing"].pods) == (0, ("default/lost",))


def test_a_missing_replica_sets_selector_is_inferred():
    sibling = running("web-1", "big", "ReplicaSet/web", labels={"app": "web", "cell": "1"})
    pending = running("web-2", "", "ReplicaSet/web", labels={"app": "web", "cell": "2"}, status={"phase": "Pending"})

    ran = Ran([node("big", cpu=64, memory="512Gi"), node("small"), sibling, pending])

    assert (ran["web-2"].node, ran.warnings["owner-missing"].pods) == ("small", ("default/web-2",))


def test_kinds_that_a_dump_lacks_are_named_with_the_command_for_a_full_one():
    member = running("web-1", "a", "ReplicaSet/web", volumes=mounting("data"))

    message = Ran([node("a"), member]).warnings["kinds-missing"].message

    assert "no Services, ReplicaSets, PersistentVolumeClaims" in message
    assert "PodDisruptionBudgets" in message
    assert DUMP_COMMAND in message


def test_budgets_are_missed_only_when_a_pod_preempts():
    dump = [node("a"), thing("Service", "kubernetes"), running("old", "a", cpu=4)]

    assert list(Ran([*dump, pod("new", meta=FROM_CLUSTER)]).warnings) == []
    assert list(Ran([*dump, pod("new", meta=FROM_CLUSTER, priority=1)]).warnings) == ["budgets-missing"]


@pytest.mark.parametrize(("pods", "code"), [([], "kinds-missing"), ([running("web", "a")], "one-namespace")])
def test_real_nodes_with_too_few_pods_are_suspect(pods, code):
    real = node("a", status={"nodeInfo": {"kubeletVersion": "v1.34.1"}})
    real["metadata"]["uid"] = "1"

    ran = Ran([real, thing("Service", "kubernetes"), *pods, pod("new")])

    assert list(ran.warnings) == [each.code for each in ran.explain("new").warnings] == [code]


def test_a_placed_pod_that_a_retry_evicts_is_not_passed_off_as_placed():
    urgent = [thing("PriorityClass", "high", value=9), pod("app", cpu=3, priorityClassName="high", affinity=near("db"))]
    database = pod("db", labels={"app": "db"}, priorityClassName="high")

    ran = Ran([node("a"), *urgent, database, pod("batch", cpu=3)])

    assert ran["app"].victims == ["default/batch"]
    assert ran.warnings["preempted"].pods == ("default/batch",)
    assert "preempted" in [each.code for each in ran.explain("batch").warnings]


def test_a_retry_that_fails_for_other_reasons_is_told():
    ran = Ran([node("a"), pod("app", cpu=3, affinity=near("db")), pod("db", cpu=2, labels={"app": "db"})])

    assert "pod affinity rules" in ran["app"].message
    assert "1 Insufficient cpu" in ran.explain("app").warnings[0].message
    assert ran.warnings["reasons-changed"].pods == ("default/app",)


def test_a_static_pod_is_said_to_bypass_the_scheduler():
    ran = Ran([node("a"), thing("Service", "kubernetes"), running("etcd", "a", "Node/a")])

    assert [each.code for each in ran.explain("etcd").warnings] == ["bypassed-scheduler"]
