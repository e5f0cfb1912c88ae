"""A namespace on a real API server, in which a shell runs the commands of a fix."""

import os
import subprocess
from itertools import count

from tests.builders import Ran, node, thing
from tests.conformance.plane import Refused

VERSIONS = dict.fromkeys(("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"), "apps/v1")
VERSIONS |= dict.fromkeys(("Job", "CronJob"), "batch/v1")
BOOKKEEPING = {"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "status"}
BOOKKEEPING |= {"deprecated.daemonset.template.generation", "controller-uid", "batch.kubernetes.io/controller-uid"}
TEMPLATE = "spec.template.spec."
LABELS = {"app": "web"}
TAINT = {"key": "team", "value": "ml", "effect": "NoSchedule"}
OWN_TOLERATION = {"key": "other", "operator": "Exists"}
TOLERATED = {"key": "team", "operator": "Equal", "value": "ml", "effect": "NoSchedule"}
CPU = "containers.1.resources.requests.cpu"
NUMBERS = count()


def spec(cpu="1", resources=None, **fields):
    """With much that our copy lacks, or has at another index."""
    hidden = {"image": "app:1", "args": ["--serve"], "env": [{"name": "KEY", "value": "it's $ecret"}]}
    main = {
        "name": "main",
        "resources": resources or {"requests": {"cpu": cpu}},
        "ports": [
            {"containerPort": 80, "name": "http"},
            {"containerPort": 90, "name": "metrics", **fields.pop("port", {})},
        ],
        "volumeMounts": [{"name": "settings", "mountPath": "/etc/app"}],
    }
    containers = [{"name": "proxy", **hidden}, main | hidden]
    volumes = [{"name": "settings", "configMap": {"name": "settings"}}]
    return {"containers": containers, "volumes": volumes, "terminationGracePeriodSeconds": 0, **fields}


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path[:-1]: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, each in items if key not in BOOKKEEPING for k, v in leaves(each, f"{path}{key}.").items()}


class Cluster:
    """A namespace and some nodes. No controller runs, so it makes the pods of its workloads itself."""

    def __init__(self, plane, kubectl, home):
        self.plane, self.namespace, self.urls = plane, f"fix-{next(NUMBERS)}", {}
        path = f"{kubectl.parent}{os.pathsep}{os.environ['PATH']}"
        self.environment = {"PATH": path, "KUBECONFIG": str(plane.kubeconfig), "HOME": str(home)}
        plane.create(thing("Namespace", self.namespace))

    def create(self, obj):
        kind, version = obj["kind"], VERSIONS.get(obj["kind"], "v1")
        scope = "" if kind == "Node" else f"/namespaces/{self.namespace}"
        url = f"/{'api' if version == 'v1' else 'apis'}/{version}{scope}/{kind.lower()}s"
        self.urls[f"{kind}/{obj['metadata']['name']}"] = f"{url}/{obj['metadata']['name']}"
        return self.plane.call("POST", url, obj | {"apiVersion": version})

    def node(self, name="a", **fields):
        return self.create(node(f"{self.namespace}-{name}", **fields))["metadata"]["name"]

    def owned(self, kind, name, owner, labels=None, **body):
        reference = {key: owner[key] for key in ("apiVersion", "kind")} | {"controller": True}
        reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
        return self.create(thing(kind, name, {"ownerReferences": [reference], "labels": labels or {}}, **body))

    def pod_of(self, owner, name="web-0", **fields):
        template = owner["spec"]["template"]
        return self.owned("Pod", name, owner, template["metadata"].get("labels"), spec=template["spec"] | fields)

    def workload(self, kind, pod_spec):
        """With one pending pod, `web-0`. Returns the pod's controller."""
        if kind == "Pod":
            return self.create(thing("Pod", "web-0", {"labels": LABELS}, spec=pod_spec))
        body = {"template": {"metadata": {"labels": LABELS}, "spec": pod_spec}}
        if kind in ("Job", "CronJob"):
            pod_spec["restartPolicy"] = "Never"
        else:
            body["selector"] = LABELS if kind == "ReplicationController" else {"matchLabels": LABELS}
        cron = {"schedule": "@daily", "jobTemplate": {"spec": body}}
        owner = self.create(thing(kind, "web", spec=cron if kind == "CronJob" else body))
        if kind == "Deployment":
            body["template"]["metadata"] = {"labels": LABELS | {"pod-template-hash": "1a"}}
        if maker := {"Deployment": "ReplicaSet", "CronJob": "Job"}.get(kind):
            owner = self.owned(maker, "web-1a", owner, spec=body)
        self.pod_of(owner)
        return owner

    def objects(self):
        found = {}
        for key, url in self.urls.items():
            try:
                found[key] = self.plane.call("GET", url)
            except Refused:
                continue
        return found

    def fix(self, kind, words="", pod="web-0", without=(), manifests=()):
        objects = [each for each in self.objects().values() if each["kind"] not in without]
        fixes = Ran([*objects, *manifests]).fixes(f"{self.namespace}/{pod}").fixes
        return next(each for each in fixes if "+".join(each.kinds) == kind and words in each.description)

    def shell(self, line):
        return subprocess.run(["sh", "-c", line], env=self.environment, capture_output=True, text=True, timeout=60)

    def apply(self, fix):
        """For each object that the commands changed, its new leaves by path; None for what is gone."""
        before = self.objects()
        assert fix.commands
        for line in fix.commands:
            done = self.shell(line)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
        after, changes = self.objects(), {}
        for key, each in before.items():
            old, new = leaves(each), leaves(after.get(key, {}))
            if changed := {path: new.get(path) for path in old | new if old.get(path) != new.get(path)}:
                changes[key] = changed if key in after else None
        return changes
