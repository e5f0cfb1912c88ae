"""A dump together with a manifest of something that is in it."""

import json

import pytest

from schedviz.analysis.simulation import Simulation
from tests.builders import Ran, node, owned_by, pod, pod_spec, read, running, thing, workload

LIVE = {"uid": "1", "generation": 4}
DEPLOYMENT = workload("Deployment", "web", meta=LIVE, replicas=3)
PODS = [
    workload("ReplicaSet", "web-abc", meta={"uid": "2"} | owned_by("Deployment/web")),
    *(running(f"web-abc-{number}", "a", "ReplicaSet/web-abc") for number in range(2)),
]
BASE = [node("a"), thing("Service", "kubernetes")]


@pytest.mark.parametrize(("dump", "replicas"), [([DEPLOYMENT, *PODS], 3), (PODS, 2), ([], 1)])
def test_a_manifest_without_replicas_keeps_the_live_count(dump, replicas):
    assert len(Ran([*BASE, *dump, workload("Deployment", "web")]).decisions) == replicas


@pytest.mark.parametrize("order", [list, reversed])
def test_an_edited_copy_from_kubectl_get_is_a_manifest_in_either_order(order):
    edited = json.dumps(workload("Deployment", "web", meta=LIVE, replicas=4))

    stored = read(*order([[*BASE, DEPLOYMENT, *PODS], edited])).to_json()

    summary = Simulation(read(stored)).run().summary
    assert (summary.scheduled, summary.bound) == (4, 0)


def test_a_later_generation_is_no_edit():
    later = workload("Deployment", "web", meta=LIVE | {"generation": 5}, replicas=9)

    assert Ran([*BASE, DEPLOYMENT, *PODS, later]).decisions == []


def test_a_namesake_in_another_namespace_is_pointed_out():
    live = workload("Deployment", "web", meta=LIVE | {"namespace": "shop"})

    assert "beside shop/web" in Ran([*BASE, live, workload("Deployment", "web")]).warnings["namesake-elsewhere"].message


def test_a_nodes_manifest_adds_to_the_live_node():
    live = node("a", labels={"disk": "ssd"})
    live["metadata"]["uid"] = "1"

    ran = Ran(
        [live, thing("Node", "a", {"labels": {"pool": "new"}}), pod("web", nodeSelector={"disk": "ssd", "pool": "new"})]
    )

    assert ran.nodes == {"web": "a"}


def test_a_pods_manifest_replaces_it_and_gets_its_quota():
    spent = thing("ResourceQuota", "q", spec={"hard": {"cpu": "2"}}, status={"used": {"cpu": "2"}})

    ran = Ran([*BASE, spent, running("db", "a", cpu=2), pod("db")])

    assert (ran.nodes, ran.result.summary.bound, list(ran.warnings)) == ({"db": "a"}, 0, ["workload-replaced"])


def test_a_priority_class_that_the_dump_lacks_is_known_from_its_pods():
    dump = [*BASE, running("old", "a", priorityClassName="high", priority=100)]

    ran = Ran([*dump, pod("known", priorityClassName="high"), pod("unknown", priorityClassName="low")])

    assert (ran.explain("known").priority, ran["unknown"].outcome) == (100, "rejected")
    assert "PriorityClasses" in ran.warnings["kinds-missing"].message


def test_a_stateful_set_keeps_its_names_from_a_deployment():
    ran = Ran([*BASE, workload("Deployment", "redis"), workload("StatefulSet", "redis", pod_spec(schedulerName=""))])

    assert {each.pod: (each.workload, each.node) for each in ran.decisions} == {
        "default/redis-1": ("Deployment/default/redis", "a"),
        "default/redis-0": ("StatefulSet/default/redis", "a"),
    }
