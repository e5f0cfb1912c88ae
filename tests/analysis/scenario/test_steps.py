import pytest

from schedviz.cluster.messages import InputError
from tests.builders import HOST, Ran, mounting, node, owned_by, patch, pod, pod_spec, running, thing, workload

LIVE = {"uid": "uid"}
NOWHERE = {"nodeSelector": {"disk": "ssd"}}
ANYWHERE = {"spec": {"nodeSelector": None}}


def adding(like, count=1):
    return {"addNodes": {"like": like, "count": count}}


def pods_on(ran, name):
    return [each.pod for each in ran.simulation.running() if each.node == name]


def test_a_patch_changes_a_pod_or_any_other_kind_and_leaves_the_snapshot_alone():
    objects = [node("a"), pod("web", **NOWHERE)]
    labelled = Ran(objects, scenario=[patch("Node", "a", {"metadata": {"labels": {"disk": "ssd"}}})])

    assert labelled.nodes == Ran(objects, scenario=[patch("Pod", "web", ANYWHERE)]).nodes == {"web": "a"}
    assert labelled.simulation.under(Ran(objects).simulation.scenario).run().summary.unschedulable == 1


def test_an_expanded_pod_is_patched_by_its_name_and_keeps_its_place():
    objects = [node("a"), workload("Deployment", "web", pod_spec(**NOWHERE), replicas=3), pod("last")]

    ran = Ran(objects, scenario=[patch("Pod", "web-1", ANYWHERE)])

    assert list(ran.nodes.items()) == [("web-0", None), ("web-1", "a"), ("web-2", None), ("last", "a")]


def test_a_patch_of_a_template_is_a_finished_rollout():
    objects = [
        node("a"),
        node("b", labels={"disk": "ssd"}),
        workload("StatefulSet", "db", meta=LIVE, replicas=2),
        *(running(f"db-{number}", "a", "StatefulSet/db") for number in range(2)),
    ]
    rollout = patch("StatefulSet", "db", {"spec": {"template": {"spec": NOWHERE}}})
    one_free = patch("Pod", "db-1", {"spec": {"nodeSelector": {"disk": None, HOST: "a"}}})

    assert Ran(objects, scenario=[one_free, rollout]).nodes == {"db-0": "b", "db-1": "b"}
    assert Ran(objects, scenario=[rollout, one_free]).nodes == {"db-0": "b", "db-1": "a"}
    assert Ran(objects, scenario=[rollout]).result.summary.pods == 2
    assert Ran(objects, scenario=[patch("StatefulSet", "db", {"metadata": {"labels": {"a": "b"}}})]).nodes == {}


def test_a_rollout_forgets_earlier_patches_and_replaces_pods_without_a_uid():
    objects = [
        node("a"),
        workload("ReplicaSet", "web", replicas=2),
        pod("old", meta=owned_by("ReplicaSet/web"), nodeName="a"),
    ]
    steps = [
        patch("Pod", "web-0", {"spec": NOWHERE}),
        patch("ReplicaSet", "web", {"spec": {"template": {"spec": {"hostUsers": False}}}}),
    ]

    assert Ran(objects, scenario=steps).nodes == {"web-0": "a", "web-1": "a"}


def test_a_running_pod_gives_back_what_a_patch_takes_from_it():
    granted = {"containerStatuses": [{"name": "main", "resources": {"requests": {"cpu": "4"}}}]}
    objects = [node("a"), running("old", "a", cpu=4, status=granted), pod("new")]

    assert Ran(objects, scenario=[patch("Pod", "old", {"spec": pod_spec(cpu=1)})]).nodes == {"new": "a"}


def test_the_real_schedulers_verdict_is_not_held_against_a_scenario():
    verdict = {
        "type": "PodScheduled",
        "status": "False",
        "reason": "Unschedulable",
        "message": "0/1 nodes are available: 1 Insufficient cpu.",
    }
    objects = [node("a"), pod("web", meta=LIVE, status={"phase": "Pending", "conditions": [verdict]})]

    assert "verdict-differs" in Ran(objects).warnings
    assert "verdict-differs" not in Ran(objects, scenario=[adding("a")]).warnings


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (patch("Pod", "web-9", {}), r"step 2 \(patch\): there is no Pod default/web-9; did you mean default/web-0"),
        (patch("Node", "gpu-1", {}), "there is no Node gpu-1; did you mean gpu-0"),
        (adding("gpu"), r"step 2 \(addNodes\): there is no Node gpu; did you mean gpu-0"),
        (adding("gpu-0", 10**9), "SCHEDVIZ_MAX_NODES"),
        (patch("Node", "gpu-0", {"metadata": {"name": "b"}}), "cannot change an object's kind, namespace, name"),
        (patch("Pod", "web-0", {"spec": None}), r"step 2 \(patch\): .*missing required field `spec`"),
        (patch("ReplicaSet", "web-1a", {"spec": {"replicas": 9}}), "belongs to the Deployment web"),
    ],
)
def test_a_step_that_cannot_be_made_is_an_error(step, message):
    replica_set = workload("ReplicaSet", "web-1a", meta=LIVE | owned_by("Deployment/web"))

    with pytest.raises(InputError, match=message):
        Ran([node("gpu-0"), workload("Deployment", "web"), replica_set], scenario=[adding("gpu-0"), step])


def test_added_nodes_are_fresh_and_numbered_on():
    lasting = {"key": "gpu", "effect": "NoSchedule"}
    passing = [{"key": f"node.kubernetes.io/{key}", "effect": "NoSchedule"} for key in ("not-ready", "unschedulable")]
    model = node(
        "a",
        zone="z",
        labels={"topology.topolvm.io/node": "a", "pool": "a"},
        unschedulable=True,
        taints=[lasting, *passing],
    )
    objects = [model, running("old", "a"), pod("new", tolerations=[{"key": "gpu"}]), pod("plain")]

    ran = Ran(objects, scenario=[adding("a", 2), adding("a")])

    assert ran.simulation.cluster.nodes.names == ["a", "a-added-1", "a-added-2", "a-added-3"]
    assert ran.nodes == {"new": "a-added-1", "plain": None}
    assert (ran.result.summary.nodes, ran.result.summary.pods) == (4, 3)
    labels = ran.simulation.cluster.nodes.objects[1].metadata.labels
    assert (labels[HOST], labels["topology.topolvm.io/node"], labels["pool"]) == ("a-added-1", "a-added-1", "a")


def test_added_nodes_get_their_daemon_set_pods():
    objects = [
        node("a"),
        running("undumped-x", "a", "DaemonSet/undumped", cpu=2),
        workload("DaemonSet", "idle", pod_spec(cpu="1500m"), LIVE),
        workload("DaemonSet", "picky", pod_spec(**NOWHERE), LIVE),
        workload("DaemonSet", "new", pod_spec(cpu=0)),
        pod("web", cpu=3),
    ]

    ran = Ran(objects, scenario=[adding("a")])

    assert pods_on(ran, "a-added-1") == ["default/idle-a-added-1", "default/undumped-a-added-1"]
    assert ran.nodes == {"new-a": "a", "new-a-added-1": "a-added-1", "web": None}


def test_added_nodes_have_the_attach_limit_but_not_the_local_volumes():
    def bound(name, **spec):
        done = {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}} | LIVE
        return [
            thing("PersistentVolume", name, spec=spec),
            thing("PersistentVolumeClaim", name, done, spec={"volumeName": name}),
        ]

    here = {
        "required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": HOST, "operator": "In", "values": ["a"]}]}]}
    }
    objects = [
        node("a", unschedulable=True),
        thing("CSINode", "a", spec={"drivers": [{"name": "ebs", "allocatable": {"count": 1}}]}),
        *bound("local", nodeAffinity=here),
        *(each for name in ("one", "two") for each in bound(name, csi={"driver": "ebs", "volumeHandle": name})),
        *(pod(name, volumes=mounting(name)) for name in ("local", "one", "two")),
    ]

    assert Ran(objects, scenario=[adding("a")]).nodes == {"local": None, "one": "a-added-1", "two": None}


def test_a_new_priority_class_replaces_what_admission_copied_from_the_old_one():
    waiting = pod("web", meta=LIVE, priority=0, preemptionPolicy="Never")
    objects = [node("a"), running("old", "a", cpu=4), thing("PriorityClass", "gold", value=9), waiting]

    ran = Ran(objects, scenario=[patch("Pod", "web", {"spec": {"priorityClassName": "gold"}})])

    assert ran["web"].victims == ["default/old"]
