"""Each kind of owner gets the command that Kubernetes allows for it."""

import pytest

from tests.builders import thing
from tests.live.fix_commands.cluster import CPU, TAINT, TEMPLATE, TOLERATED, leaves, spec


@pytest.mark.parametrize("kind", ["StatefulSet", "ReplicaSet", "ReplicationController"])
def test_a_pod_that_its_controller_would_leave_is_deleted(cluster, kind):
    cluster.node()
    cluster.workload(kind, spec("6"))

    assert cluster.apply(cluster.fix("request")) == {f"{kind}/web": {TEMPLATE + CPU: "4"}, "Pod/web-0": None}


def test_a_daemon_set_gets_a_priority(cluster):
    cluster.create(thing("Pod", "hog", spec=spec("4", nodeName=cluster.node())))
    cluster.workload("DaemonSet", spec())

    assert cluster.apply(cluster.fix("priority")) == {
        "DaemonSet/web": {f"{TEMPLATE}priorityClassName": "system-node-critical"}
    }


def test_a_bare_pod_is_made_again(cluster):
    cluster.node()
    cluster.workload("Pod", spec("6"))

    assert cluster.apply(cluster.fix("request")) == {"Pod/web-0": {f"spec.{CPU}": "4"}}


@pytest.mark.parametrize("kind", ["Job", "CronJob"])
def test_a_job_is_made_again(cluster, kind):
    cluster.node()
    job = f"Job/{cluster.workload(kind, spec('6'))['metadata']['name']}"

    changes = cluster.apply(cluster.fix("request"))

    assert changes.pop(job) == {TEMPLATE + CPU: "4"}
    assert changes == ({"CronJob/web": {f"spec.jobTemplate.{TEMPLATE}{CPU}": "4"}} if kind == "CronJob" else {})


@pytest.mark.parametrize("kind", ["Pod", "Job"])
def test_a_toleration_and_a_gate_change_in_place(cluster, kind):
    cluster.node(taints=[TAINT])
    cluster.workload(kind, spec(schedulingGates=[{"name": "example.com/hold"}]))

    assert cluster.apply(cluster.fix("gate+toleration")) == {
        "Pod/web-0": {"spec.schedulingGates.0.name": None} | leaves(TOLERATED, "spec.tolerations.2.")
    }
