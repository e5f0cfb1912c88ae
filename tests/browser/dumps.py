"""Small clusters whose numbers can be worked out by hand."""

import json

ZONE = "topology.kubernetes.io/zone"
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def node(name, cpu, memory, labels=None, gpus=None, **spec):
    allocatable = {"cpu": str(cpu), "memory": memory, "pods": "110"} | ({"nvidia.com/gpu": str(gpus)} if gpus else {})
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "uid": name, "labels": {"kubernetes.io/hostname": name, **(labels or {})}},
        "spec": spec,
        "status": {"allocatable": allocatable, "nodeInfo": {"kubeletVersion": "v1.34.3"}},
    }


def pod(name, cpu, memory, status=None, **spec):
    container = {"name": "main", "image": "app:1", "resources": {"requests": {"cpu": str(cpu), "memory": memory}}}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": "shop", "uid": name},
        "spec": {"containers": [container], **spec},
        "status": status or {},
    }


def as_file(name, items):
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": items})
    return {"name": name, "mimeType": "application/json", "buffer": text.encode()}


SHOP_NODES = [
    node("big", 8, "16Gi", {ZONE: "zone-a"}),
    node("mid", 4, "16Gi", {ZONE: "zone-b"}),
    node("trainer", 2, "8Gi", {ZONE: "zone-b"}, gpus=2, taints=[{"key": "gpu", "effect": "NoSchedule"}]),
]
SHOP_PODS = [
    pod("cache", 2, "2Gi", nodeName="big"),
    pod("db", 1, "4Gi", nodeName="mid"),
    pod("web", 2, "2Gi"),
    pod("huge", 6, "1Gi"),
]
SHOP = SHOP_NODES + SHOP_PODS
