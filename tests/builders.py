"""Small clusters for tests, and short ways to run them."""

import io
import json

from schedviz.analysis.explain import explain
from schedviz.analysis.fixes.search import find_fixes
from schedviz.analysis.results import RunOptions
from schedviz.analysis.scenario import parse_scenario
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.reader import Source, read_snapshot
from schedviz.engine.config import read_config

ZONE, HOST, GPU = "topology.kubernetes.io/zone", "kubernetes.io/hostname", "nvidia.com/gpu"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
CONFIG_HEADER = {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}


def thing(kind, name, meta=None, **body):
    return {"kind": kind, "metadata": {"name": name, **(meta or {})}, **body}


def node(name, cpu=4, memory="8Gi", zone=None, labels=None, room=None, status=None, **spec):
    labels = {HOST: name} | ({ZONE: zone} if zone else {}) | (labels or {})
    allocatable = {"cpu": str(cpu), "memory": memory, "pods": "110"} | (room or {})
    return thing("Node", name, {"labels": labels}, spec=spec, status={"allocatable": allocatable, **(status or {})})


def pod_spec(cpu=1, memory="1Gi", **spec):
    requests = {name: str(amount) for name, amount in (("cpu", cpu), ("memory", memory)) if amount is not None}
    return {"containers": [{"name": "main", "image": "app:1", "resources": {"requests": requests}}], **spec}


def pod(name, cpu=1, memory="1Gi", labels=None, meta=None, status=None, **spec):
    """A manifest."""
    meta = {"labels": labels or {}} | (meta or {})
    return thing("Pod", name, meta, spec=pod_spec(cpu, memory, **spec), status=status or {})


def running(name, on, owner=None, meta=None, status=None, **fields):
    """A pod from a cluster. `owner` is KIND/NAME."""
    meta = {"uid": f"uid-{name}"} | owned_by(owner) | (meta or {})
    return pod(name, meta=meta, status={"phase": "Running"} | (status or {}), nodeName=on, **fields)


def owned_by(owner):
    kind, _, name = (owner or "").partition("/")
    return (
        {"ownerReferences": [{"apiVersion": "apps/v1", "kind": kind, "name": name, "controller": True}]}
        if owner
        else {}
    )


def workload(kind, name, template=None, meta=None, **spec):
    labels = {"app": name}
    template = {"metadata": {"labels": labels}, "spec": template or pod_spec()}
    return thing(kind, name, meta, spec={"selector": {"matchLabels": labels}, "template": template, **spec})


def near(app, key=HOST, side="podAffinity"):
    return {side: {REQUIRED: [{"topologyKey": key, "labelSelector": {"matchLabels": {"app": app}}}]}}


def mounting(*claims):
    return [{"name": name, "persistentVolumeClaim": {"claimName": name}} for name in claims]


def patch(kind, name, merge):
    """A scenario's step."""
    return {"patch": {"kind": kind, "name": name, "merge": merge}}


def read(*files):
    """Each file is bytes, text, or a list of objects."""
    texts = (json.dumps({"kind": "List", "items": each}) if isinstance(each, list) else each for each in files)
    streams = (io.BytesIO(each.encode() if isinstance(each, str) else each) for each in texts)
    return read_snapshot(Source(f"file-{number}", stream) for number, stream in enumerate(streams, 1))


def config(**fields):
    return read_config(json.dumps(CONFIG_HEADER | fields), "config")


class Ran:
    """A finished run, with ties broken by name unless `ties` says otherwise."""

    def __init__(self, objects, config=None, scenario=(), **options):
        self.simulation = Simulation(
            read(objects), config, RunOptions(**{"ties": "name"} | options), parse_scenario(list(scenario))
        )
        self.result = self.simulation.run(explain=True)
        self.decisions = self.result.decisions
        self.nodes = {each.pod.removeprefix("default/"): each.node for each in self.decisions}
        self.warnings = {each.code: each for each in self.result.warnings}

    def __getitem__(self, name):
        """A pod's last attempt."""
        return {each.pod.removeprefix("default/"): each for each in self.decisions}[name]

    def explain(self, name, **options):
        return explain(self.simulation, self.decisions, name, **options)

    def fixes(self, name):
        return find_fixes(self.simulation, self.decisions, name)

    def details(self, name):
        """By node, why it fails."""
        return {
            each.name: [failure.detail for failure in each.failed] for each in self.explain(name).nodes if each.failed
        }
