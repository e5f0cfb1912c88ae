"""Dumps whose pods are as large as real ones: most of each is environment, mounts, probes and status."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import yaml

from benchmarks.workloads import Object, workload

_NODES = 5000
_WHEN = "2026-01-01T00:00:00Z"


def _container(name: str, stated: Object) -> Object:
    probe = {
        "httpGet": {"path": "/healthz", "port": 8080, "scheme": "HTTP"},
        "periodSeconds": 10,
        "failureThreshold": 3,
    }
    return stated | {
        "name": name,
        "args": [f"--option-{number}=some-value" for number in range(4)],
        "env": [{"name": f"SETTING_NUMBER_{number}", "value": f"value-of-setting-{number}"} for number in range(8)],
        "ports": [{"containerPort": 8080, "name": "http", "protocol": "TCP"}],
        "livenessProbe": probe,
        "volumeMounts": [{"mountPath": "/var/run/secrets/kubernetes.io/serviceaccount", "name": "token"}],
    }


def _filled_out(pod: Object, number: int) -> Object:
    containers = [_container(name, pod["spec"]["containers"][0]) for name in ("main", "proxy")]
    token = {
        "name": f"kube-api-access-{number:05x}",
        "projected": {"sources": [{"serviceAccountToken": {"path": "token"}}]},
    }
    notes = {"cni.projectcalico.org/podIP": f"10.0.{number // 256}.{number % 256}/32", "prometheus.io/scrape": "true"}
    statuses = [
        {
            "name": each["name"],
            "containerID": f"containerd://{number:064x}",
            "ready": True,
            "resources": each["resources"],
        }
        for each in containers
    ]
    conditions = [
        {"lastProbeTime": None, "lastTransitionTime": _WHEN, "status": "True", "type": kind}
        for kind in ("Ready", "PodScheduled")
    ]
    identity = {
        "name": f"pod-{number}",
        "uid": f"uid-{number:032x}",
        "resourceVersion": str(number),
        "creationTimestamp": _WHEN,
    }
    return pod | {
        "metadata": pod["metadata"] | identity | {"annotations": notes},
        "spec": pod["spec"] | {"containers": containers, "volumes": [token]},
        "status": {"phase": "Running", "startTime": _WHEN, "conditions": conditions, "containerStatuses": statuses},
    }


def _objects() -> Iterator[Object]:
    objects = workload("fleet", _NODES, running=2000, pending=0)
    pods = objects[-2000:]
    for each in objects[:-2000]:  # With no uid, a ReplicaSet would be a manifest that replaces its pods.
        yield each | {"metadata": each["metadata"] | {"uid": f"uid-{each['metadata']['name'].removeprefix('app-')}"}}
    for number in count():
        yield _filled_out(pods[number % len(pods)], number)


def _write(path: Path, size: int, head: str, item: Callable[[Object], str], separator: str, tail: str) -> Path:
    with path.open("w") as file:
        written = file.write(head)
        for number, each in enumerate(_objects()):
            written += file.write(separator * bool(number) + item(each))
            if written >= size:
                break
        file.write(tail)
    return path


def write_json(path: Path, size: int) -> Path:
    """Indented as kubectl does, which makes a pod about 10 kB."""

    def item(each: Object) -> str:
        return json.dumps([[each]], indent=4)[8:-8]

    return _write(
        path, size, '{\n    "apiVersion": "v1",\n    "items": [\n', item, ",\n", '\n    ],\n    "kind": "List"\n}\n'
    )


def write_yaml(path: Path, size: int) -> Path:
    def item(each: Object) -> str:
        return yaml.dump([json.loads(json.dumps(each))], Dumper=yaml.CSafeDumper)  # The copy keeps out aliases.

    return _write(path, size, "apiVersion: v1\nitems:\n", item, "", "kind: List\n")
