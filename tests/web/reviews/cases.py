"""Node affinity and pod affinity pull one pod to different nodes, and the default weights favour the first."""

from tests.web.dumps import dump

HOSTNAME = "kubernetes.io/hostname"
HEADER = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"


def _node(name):
    room = {"cpu": "4", "memory": "8Gi", "pods": "20"}
    labels = {HOSTNAME: name, "node.kubernetes.io/instance-type": "medium"}
    status = {"allocatable": room, "capacity": room}
    return {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": labels}, "status": status}


def _pod(name, **spec):
    container = {"name": "main", "image": "app:1", "resources": {"requests": {"cpu": "500m", "memory": "1Gi"}}}
    metadata = {"name": name, "namespace": "default", "labels": {"app": name}}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container], **spec}}


def _prefers(**term):
    return {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 50, **term}]}


_TORN = {
    "nodeAffinity": _prefers(
        preference={"matchExpressions": [{"key": HOSTNAME, "operator": "In", "values": ["left"]}]}
    ),
    "podAffinity": _prefers(
        podAffinityTerm={"labelSelector": {"matchLabels": {"app": "cache"}}, "topologyKey": HOSTNAME}
    ),
}
TUG_OF_WAR = dump(_node("left"), _node("right"), _pod("cache", nodeName="right"), _pod("api", affinity=_TORN))


def weighing(plugin="InterPodAffinity", weight=10, more=""):
    enabled = f"        enabled:\n          - {{name: {plugin}, weight: {weight}}}\n"
    return f"{HEADER}{more}profiles:\n  - schedulerName: default-scheduler\n    plugins:\n      score:\n{enabled}"
