"""What the recorded cases cannot show, since no controller runs there."""

from tests.builders import Ran, node, pod, pod_spec, running, thing, workload


def quota(**hard):
    return thing("ResourceQuota", "budget", spec={"hard": hard})


def test_a_new_quota_counts_the_pods_that_already_run():
    ran = Ran([node("a"), quota(cpu="3"), running("old", "a", cpu=2), workload("Deployment", "web", replicas=2)])

    assert ran.nodes == {"web-0": "a", "web-1": None}
    assert ran["web-1"].message == (
        'pods "web-1" is forbidden: exceeded quota: budget, requested: cpu=1, used: cpu=3, limited: cpu=3'
    )


def test_replaced_pods_give_their_quota_back():
    spent = quota(cpu="2") | {"status": {"hard": {"cpu": "2"}, "used": {"cpu": "2"}}}
    old = running("web-x", "a", "ReplicaSet/web", cpu=2)

    assert Ran([node("a"), spent, old, workload("ReplicaSet", "web", pod_spec(cpu=2))]).nodes == {"web-0": "a"}


def test_a_workload_past_its_count_gets_no_pods():
    ran = Ran([node("a"), quota(**{"count/deployments.apps": "1"}), *(workload("Deployment", name) for name in "xz")])

    assert (ran["x-0"].outcome, ran["z-0"].outcome) == ("scheduled", "rejected")
    assert ran["z-0"].message.startswith('deployments.apps "z" is forbidden: exceeded quota: budget')


def test_a_member_whose_claim_is_refused_is_not_created():
    fast = thing("StorageClass", "fast", provisioner="disk.example.com", volumeBindingMode="WaitForFirstConsumer")
    data = {
        "metadata": {"name": "data"},
        "spec": {"storageClassName": "fast", "resources": {"requests": {"storage": "6Gi"}}},
    }
    members = workload("StatefulSet", "db", replicas=2, volumeClaimTemplates=[data])

    ran = Ran([node("a"), fast, quota(**{"requests.storage": "10Gi"}), members])

    assert ran.nodes == {"db-0": "a", "db-1": None}
    assert ran["db-1"].message == (
        'persistentvolumeclaims "data-db-1" is forbidden: exceeded quota: budget, '
        "requested: requests.storage=6Gi, used: requests.storage=6Gi, limited: requests.storage=10Gi"
    )


def test_a_pod_from_a_cluster_is_not_admitted_again():
    ceiling = thing("LimitRange", "small", spec={"limits": [{"type": "Container", "max": {"cpu": "100m"}}]})

    assert Ran([node("a"), ceiling, quota(pods="0"), pod("old", meta={"uid": "1"})]).nodes == {"old": "a"}


def test_a_budget_without_a_status_is_worked_out_from_its_spec():
    def evicted(min_available, **status):
        spec = {"minAvailable": min_available, "selector": {"matchLabels": {"app": "db"}}}
        residents = [running("db", "a", cpu=4, labels={"app": "db"}), running("web", "b", cpu=4, priority=5)]
        urgent = [thing("PriorityClass", "urgent", value=9), pod("new", priorityClassName="urgent")]
        return Ran(
            [node("a"), node("b"), thing("PodDisruptionBudget", "db", spec=spec, **status), *residents, *urgent]
        )["new"].victims

    assert (evicted(0), evicted("50%")) == (["default/db"], ["default/web"])
    assert evicted(0, status={"disruptionsAllowed": 0, "expectedPods": 0}) == ["default/db"]
