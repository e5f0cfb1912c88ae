"""The cluster that these tests read."""

import json

from schedviz.cluster.live.listing import PAGE_SIZE
from tests.builders import CONFIG_HEADER, node, pod, pod_spec, running, thing, workload

SECRET = "must-not-be-stored"
NODES, RUNNING, PENDING = 12, PAGE_SIZE + 20, 30
PODS = RUNNING + PENDING + 1


def config_map(namespace, name, profile):
    config = CONFIG_HEADER | {"profiles": [{"schedulerName": profile}]}
    return thing("ConfigMap", name, {"namespace": namespace}, data={"config.yaml": json.dumps(config), "key": SECRET})


def scheduler_pod(namespace, name, config_map_name):
    container = {
        "name": "main",
        "image": "kube-scheduler:1",
        "args": ["--config=/etc/scheduler/config.yaml"],
        "volumeMounts": [{"name": "config", "mountPath": "/etc/scheduler"}],
    }
    volumes = [{"name": "config", "configMap": {"name": config_map_name}}]
    return pod(name, meta={"namespace": namespace}, containers=[container], volumes=volumes, nodeName="node-0")


def _with_secrets(each):
    each["spec"]["containers"][0] |= {"env": [{"name": "KEY", "value": SECRET}], "args": [SECRET]}
    each["metadata"]["annotations"] = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps([SECRET])}
    return each


def objects():
    web = {"labels": {"app": "web"}, "owner": "ReplicaSet/web", "cpu": "50m", "memory": "10Mi"}
    placed = [running(f"web-{number}", f"node-{number % 7}", **web) for number in range(RUNNING)]
    for each in placed:
        each["metadata"]["ownerReferences"][0]["uid"] = "web"
    # A namespace whose name starts with another's sorts differently by NS/NAME than by namespace and then name.
    waiting = [
        pod(f"job-{number}", cpu=1 + number % 5, meta={"namespace": ("batch", "batch-2")[number % 2]})
        for number in range(PENDING)
    ]
    return [
        *(thing("Namespace", name) for name in ("default", "kube-system", "batch", "batch-2")),
        *(node(f"node-{number}", cpu=6, zone=f"zone-{number % 3}") for number in range(NODES)),
        thing("Service", "web", spec={"selector": {"app": "web"}, "ports": [{"port": 80}]}),
        workload("ReplicaSet", "web", pod_spec("50m", "10Mi"), {"uid": "web"}, replicas=RUNNING),
        *map(_with_secrets, placed + waiting),
        config_map("kube-system", "scheduler", "default-scheduler"),
        thing("ConfigMap", "other", {"namespace": "kube-system"}, data={"key": SECRET}),
        config_map("batch", "packer", "packer"),
        config_map("batch", "unmounted", "nobody"),
        scheduler_pod("batch", "packer", "packer"),
    ]
