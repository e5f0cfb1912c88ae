import pytest

from schedviz.cluster.messages import InputError
from tests.builders import Ran, node, owned_by, pod, pod_spec, running, thing, workload

TWO_NODES = [node("a"), node("b")]


@pytest.mark.parametrize(
    ("kind", "spec", "names"),
    [
        ("Deployment", {"replicas": 2}, ["web-0", "web-1"]),
        ("Deployment", {}, ["web-0"]),
        ("Deployment", {"replicas": 0}, []),
        ("ReplicaSet", {"replicas": 2}, ["web-0", "web-1"]),
        ("StatefulSet", {"replicas": 2, "ordinals": {"start": 5}}, ["web-5", "web-6"]),
        ("DaemonSet", {}, ["web-a", "web-b"]),
        ("Job", {"parallelism": 3, "completions": 2}, ["web-0", "web-1"]),
        ("Job", {"suspend": True}, []),
    ],
)
def test_a_manifest_expands(kind, spec, names):
    ran = Ran([*TWO_NODES, workload(kind, "web", **spec)])

    assert list(ran.nodes) == names
    assert {each.workload for each in ran.decisions} <= {f"{kind}/default/web"}


def test_a_workload_from_a_cluster_does_not_expand():
    assert Ran([*TWO_NODES, workload("Deployment", "web", meta={"uid": "1"}, replicas=3)]).decisions == []


def test_a_deployments_pods_get_default_spreading():
    ran = Ran([node("big", cpu=64, memory="512Gi"), node("small"), workload("Deployment", "web", replicas=2)])

    assert ran.nodes == {"web-0": "big", "web-1": "small"}


def test_names_that_are_taken_are_skipped():
    assert list(Ran([*TWO_NODES, workload("Deployment", "web", replicas=2), pod("web-0")]).nodes) == [
        "web-1",
        "web-2",
        "web-0",
    ]


def test_a_daemon_goes_only_where_it_is_wanted_and_tolerated():
    linux = {"os": "linux"}
    tainted = node("tainted", labels=linux, taints=[{"key": "gpu", "effect": "NoSchedule"}])
    nodes = [
        node("cordoned", labels=linux, unschedulable=True),
        node("full", cpu="500m", labels=linux),
        node("other"),
        tainted,
    ]

    ran = Ran([*nodes, workload("DaemonSet", "agent", pod_spec(nodeSelector=linux))])

    assert ran.nodes == {"agent-cordoned": "cordoned", "agent-full": None}
    assert ran["agent-full"].eliminated == {"Insufficient cpu": 1, "node(s) didn't satisfy plugin(s) [NodeAffinity]": 3}


def test_a_manifest_replaces_the_workload_that_it_names():
    replica_set = workload("ReplicaSet", "web-abc", meta={"uid": "2"} | owned_by("Deployment/web"))
    dump = [node("a"), thing("Service", "kubernetes"), workload("Deployment", "web", meta={"uid": "1"}), replica_set]
    old = running("web-abc-x", "a", "ReplicaSet/web-abc", cpu=3)

    ran = Ran([*dump, old, workload("Deployment", "web", pod_spec(cpu=2), replicas=2)])

    assert ran.nodes == {"web-0": "a", "web-1": "a"}
    assert (ran.result.summary.bound, list(ran.warnings)) == (0, ["workload-replaced"])


def test_each_member_of_a_stateful_set_takes_a_volume_of_its_own():
    def volume(host):
        here = {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": [host]}]}
        spec = {"capacity": {"storage": "5Gi"}, "storageClassName": "local"}
        return thing(
            "PersistentVolume", host, spec=spec | {"nodeAffinity": {"required": {"nodeSelectorTerms": [here]}}}
        )

    is_default = {"annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}
    local = thing("StorageClass", "local", is_default, volumeBindingMode="WaitForFirstConsumer")
    data = {"metadata": {"name": "data"}, "spec": {"resources": {"requests": {"storage": "5Gi"}}}}
    members = workload("StatefulSet", "db", replicas=3, volumeClaimTemplates=[data])

    ran = Ran([*TWO_NODES, local, volume("a"), volume("b"), members])

    assert ran.nodes == {"db-0": "a", "db-1": "b", "db-2": None}
    assert ran.details("db-1") == {
        "a": ["data-db-1 needs 5Gi of local; no such volume is free here, and none can be made"]
    }


def test_too_many_replicas_are_refused_before_any_is_made():
    with pytest.raises(InputError, match="2,000,000,000 pods, past the limit of 500,000"):
        Ran([*TWO_NODES, workload("Deployment", "web", replicas=2_000_000_000)])
