"""A cluster small enough to schedule in one's head."""

SECRET = "swordfish-4711"


def node(name, zone, cpu):
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "uid": name, "labels": {"topology.kubernetes.io/zone": zone}},
        "status": {"allocatable": {"cpu": cpu, "memory": "16Gi", "pods": "110"}},
    }


def pod(namespace, name, cpu, **spec):
    container = {
        "name": "main",
        "image": "app:1",
        "env": [{"name": "PASSWORD", "value": SECRET}],
        "resources": {"requests": {"cpu": cpu}},
    }
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"namespace": namespace, "name": name, "uid": f"{namespace}-{name}"},
        "spec": {"containers": [container], **spec},
    }


def dump(*items):
    return {"apiVersion": "v1", "kind": "List", "items": items}


SMALL_CLUSTER = dump(
    node("small", "east", cpu="4"),
    node("large", "west", cpu="8"),
    pod("data", "db", cpu="2", nodeName="small"),
    pod("shop", "web", cpu="1"),
    pod("ml", "train", cpu="64"),
    {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login"}, "stringData": {"password": SECRET}},
)

PACKING = """\
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: default-scheduler
    pluginConfig:
      - name: NodeResourcesFit
        args: {scoringStrategy: {type: MostAllocated}}
"""
