"""A shell runs each kind of command on a real API server. It must change what the fix says, and nothing else."""

import json
import os
import subprocess
from itertools import count

import pytest

from tests.builders import GPU, HOST, PREFERRED, REQUIRED, ZONE, Ran, near, node, thing
from tests.conformance.plane import PROGRAMS, Plane, Refused, until
from tests.support.programs import require

VERSIONS = dict.fromkeys(("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"), "apps/v1")
VERSIONS |= dict.fromkeys(("Job", "CronJob"), "batch/v1")
BOOKKEEPING = {"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "status"}
BOOKKEEPING |= {"deprecated.daemonset.template.generation", "controller-uid", "batch.kubernetes.io/controller-uid"}
TEMPLATE = "spec.template.spec."
LABELS = {"app": "web"}
TAINT = {"key": "team", "value": "ml", "effect": "NoSchedule"}
OWN_TOLERATION = {"key": "other", "operator": "Exists"}
TOLERATED = {"key": "team", "operator": "Equal", "value": "ml", "effect": "NoSchedule"}
NUMBERS = count()


@pytest.fixture(scope="module")
def empty_plane():
    for program in PROGRAMS:
        require(program, "make .kube")
    with Plane() as running:
        yield running


@pytest.fixture
def cluster(empty_plane, kubectl, tmp_path_factory):
    return Cluster(empty_plane, kubectl, tmp_path_factory.getbasetemp())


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


def spread(**fields):
    rule = {
        "maxSkew": 1,
        "topologyKey": ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": LABELS},
    }
    return {"topologySpreadConstraints": [rule | fields]}


def requiring(*expressions):
    return {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": list(expressions)}]}}}}


def preferring(side, term, required_term=None):
    old = leaves(required_term or term, f"affinity.{side}.{REQUIRED}.0.")
    return dict.fromkeys(old) | leaves({"weight": 100, "podAffinityTerm": term}, f"affinity.{side}.{PREFERRED}.0.")


IN_ZONE_B = {"key": ZONE, "operator": "In", "values": ["b"]}
NODE_TERM = f"affinity.nodeAffinity.{REQUIRED}.nodeSelectorTerms.0.matchExpressions."
APART = near("web", side="podAntiAffinity")
CPU = "containers.1.resources.requests.cpu"


@pytest.mark.parametrize(
    ("kind", "machine", "pod_spec", "changed"),
    [
        ("request", {}, spec("6"), {CPU: "4"}),
        (
            "request",
            {"room": {GPU: "2"}},
            spec(resources={"limits": {GPU: "4"}}),
            {f"containers.1.resources.{side}.{GPU}": "2" for side in ("requests", "limits")},
        ),
        (
            "request",
            {},
            spec(
                initContainers=[{"name": "init", "image": "i", "args": ["x"], "resources": {"requests": {"cpu": "5"}}}]
            ),
            {"initContainers.0.resources.requests.cpu": "4"},
        ),
        ("toleration", {"taints": [TAINT]}, spec(), leaves(TOLERATED, "tolerations.0.")),
        ("toleration", {"taints": [TAINT]}, spec(tolerations=[OWN_TOLERATION]), leaves(TOLERATED, "tolerations.1.")),
        (
            "node-affinity",
            {"zone": "a"},
            spec(nodeSelector={ZONE: "a", "x.io/disk": "ssd"}),
            {"nodeSelector.x.io/disk": None},
        ),
        ("node-affinity", {"zone": "a"}, spec(**requiring(IN_ZONE_B)), {f"{NODE_TERM}0.values.1": "a"}),
        ("node-affinity", {}, spec(**requiring(IN_ZONE_B)), dict.fromkeys(leaves(IN_ZONE_B, f"{NODE_TERM}0."))),
        (
            "node-affinity",
            {},
            spec(**requiring({"key": HOST, "operator": "Exists"}, IN_ZONE_B), nodeSelector={"x.io/disk": "ssd"}),
            dict.fromkeys([*leaves(IN_ZONE_B, f"{NODE_TERM}1."), "nodeSelector.x.io/disk"]),
        ),
        (
            "pod-affinity",
            {},
            spec(affinity=near("db")),
            preferring("podAffinity", near("db")["podAffinity"][REQUIRED][0]),
        ),
        (
            "spread",
            {},
            spec(**spread(minDomains=1)),
            {
                "topologySpreadConstraints.0.whenUnsatisfiable": "ScheduleAnyway",
                "topologySpreadConstraints.0.minDomains": None,
            },
        ),
        ("request+toleration", {"taints": [TAINT]}, spec("6"), {CPU: "4"} | leaves(TOLERATED, "tolerations.0.")),
    ],
)
def test_a_deployments_template_changes_in_one_field(cluster, kind, machine, pod_spec, changed):
    cluster.node(**machine)
    cluster.workload("Deployment", pod_spec)

    assert cluster.apply(cluster.fix(kind)) == {
        "Deployment/web": {TEMPLATE + path: new for path, new in changed.items()}
    }


@pytest.mark.parametrize(
    ("words", "rule", "changed"),
    [
        ("Honor", {}, {"nodeTaintsPolicy": "Honor"}),
        ("maxSkew", {}, {"maxSkew": 2}),
        ("minDomains", {"minDomains": 3, "nodeTaintsPolicy": "Honor"}, {"minDomains": None}),
        ("ScheduleAnyway", {"matchLabelKeys": ["pod-template-hash"]}, {"whenUnsatisfiable": "ScheduleAnyway"}),
    ],
)
def test_spread_rules(cluster, words, rule, changed):
    cluster.node("b", zone="b", taints=[TAINT])
    cluster.pod_of(cluster.workload("Deployment", spec(**spread(**rule))), "web-1", nodeName=cluster.node(zone="a"))

    assert cluster.apply(cluster.fix("spread", words)) == {
        "Deployment/web": {f"{TEMPLATE}topologySpreadConstraints.0.{path}": new for path, new in changed.items()}
    }


@pytest.mark.parametrize("without", [(), ("Deployment", "ReplicaSet")], ids=["dumped", "inferred"])
def test_anti_affinity_keeps_its_unmerged_label_keys(cluster, without):
    term = APART["podAntiAffinity"][REQUIRED][0] | {"matchLabelKeys": ["pod-template-hash"]}
    owner = cluster.workload("Deployment", spec(affinity={"podAntiAffinity": {REQUIRED: [term]}}))
    cluster.pod_of(owner, "web-1", nodeName=cluster.node())

    assert cluster.apply(cluster.fix("anti-affinity", without=without)) == {
        "Deployment/web": {TEMPLATE + path: new for path, new in preferring("podAntiAffinity", term).items()}
    }


def test_a_host_port(cluster):
    cluster.pod_of(cluster.workload("Deployment", spec(port={"hostPort": 90})), "web-1", nodeName=cluster.node())

    assert cluster.apply(cluster.fix("host-port")) == {
        "Deployment/web": {f"{TEMPLATE}containers.1.ports.1.hostPort": None}
    }


def test_a_bare_neighbour_is_made_again_with_its_label_keys(cluster):
    term = APART["podAntiAffinity"][REQUIRED][0] | {"mismatchLabelKeys": ["role"]}
    guard = spec(nodeName=cluster.node(), affinity={"podAntiAffinity": {REQUIRED: [term]}})
    merged = cluster.create(thing("Pod", "guard", {"labels": {"role": "guard"}}, spec=guard))["spec"]["affinity"]
    cluster.workload("Deployment", spec())

    changed = preferring("podAntiAffinity", merged["podAntiAffinity"][REQUIRED][0])
    assert cluster.apply(cluster.fix("anti-affinity")) == {
        "Pod/guard": {f"spec.{path}": new for path, new in changed.items()}
    }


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


@pytest.mark.parametrize(
    ("kind", "pod_spec", "since"),
    [
        ("toleration", spec(), {"tolerations": [OWN_TOLERATION]}),
        (
            "toleration+pod-affinity",
            spec(affinity=near("db"), tolerations=[OWN_TOLERATION]),
            {"affinity": near("db", ZONE)},
        ),
    ],
)
def test_a_command_fails_rather_than_undo_a_change_since_the_dump(cluster, kind, pod_spec, since):
    cluster.node(taints=[TAINT])
    cluster.workload("Deployment", pod_spec)
    [command] = cluster.fix(kind).commands
    cluster.plane.call("PATCH", cluster.urls["Deployment/web"], {"spec": {"template": {"spec": since}}})
    before = cluster.objects()

    assert cluster.shell(command).returncode != 0
    assert cluster.objects() == before
