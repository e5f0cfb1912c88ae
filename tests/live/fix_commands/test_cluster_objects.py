"""Changes to nodes, quotas and limit ranges."""

import json

from tests.builders import thing
from tests.conformance.plane import until
from tests.live.fix_commands.cluster import (
    spec,
)


def test_a_node_is_labelled_and_another_uncordoned(cluster):
    plain, cordoned = cluster.node(), cluster.node("b", unschedulable=True, labels={"disk": "ssd"})
    cluster.workload("Deployment", spec(nodeSelector={"disk": "ssd"}))
    label, uncordon = cluster.fix("label"), cluster.fix("uncordon")

    assert cluster.apply(label) == {f"Node/{plain}": {"metadata.labels.disk": "ssd"}}
    assert cluster.apply(uncordon) == {f"Node/{cordoned}": {"spec.unschedulable": None}}


def test_a_quota_is_raised(cluster):
    cluster.node()
    cluster.create(thing("ResourceQuota", "budget", spec={"hard": {"pods": "0", "services": "5"}}))
    manifest = thing("Pod", "web-0", {"namespace": cluster.namespace}, spec=spec())

    assert cluster.apply(cluster.fix("quota", manifests=[manifest])) == {
        "ResourceQuota/budget": {"spec.hard.pods": "1"}
    }


def test_a_limit_range_is_widened_and_then_admits_the_pod(cluster):
    cluster.node()
    limits = [{"type": "PersistentVolumeClaim", "max": {"storage": "1Gi"}}, {"type": "Container", "min": {"cpu": "2"}}]
    cluster.create(thing("LimitRange", "bounds", spec={"limits": limits}))
    manifest = thing("Pod", "web-0", {"namespace": cluster.namespace}, spec=spec())

    changes = cluster.apply(cluster.fix("limit-range", manifests=[manifest]))

    assert changes == {"LimitRange/bounds": {"spec.limits.1.min.cpu": "1"}}
    create = f"kubectl create -f - <<'END'\n{json.dumps(manifest | {'apiVersion': 'v1'})}\nEND"
    until(lambda: cluster.shell(create).returncode == 0, "the pod was refused", step=0.5)
