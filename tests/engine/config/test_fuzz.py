"""Whatever the text, the reader raises only InputError, and what it accepts can be run."""

import copy
import json
import os

import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from schedviz.cluster.documents import plain_documents
from schedviz.cluster.messages import InputError
from schedviz.engine.config import read_config
from schedviz.engine.config.retired import RETIRED
from schedviz.engine.registry import PLUGINS
from tests.builders import CONFIG_HEADER, Ran, node, pod, running, thing, workload
from tests.engine.config.verdicts import ACCEPTED, FORGIVEN

VERSIONS = [f"kubescheduler.config.k8s.io/{each}" for each in ("v1", "v1alpha2", "v1beta1", "v1beta2", "v1beta3")]
OLD_FORMS = """
kind: KubeSchedulerConfiguration
apiVersion: kubescheduler.config.k8s.io/v1alpha2
disablePreemption: true
bindTimeoutSeconds: 5
extenders: [{enableHttps: true, httpTimeout: 5}]
profiles:
- plugins:
    filter: {enabled: [{name: NodeLabel}, {name: EBSLimits}]}
    score: {enabled: [{name: NodeResourcesMostAllocated, weight: 2}, {name: RequestedToCapacityRatio}]}
    unreserve: {enabled: [{name: Gangs}]}
  pluginConfig:
  - {name: NodeLabel, args: {presentLabels: [a]}}
  - {name: RequestedToCapacityRatio, args: {shape: [{score: 1}], resources: [{name: cpu, weight: 2}]}}
---
kind: Policy
predicates: [{name: GeneralPredicates}, {name: a, argument: {labelsPresence: {labels: [a], presence: false}}}]
priorities:
- {name: LeastRequestedPriority, weight: 1}
- {name: b, weight: 2, argument: {requestedToCapacityRatioArguments: {shape: [{utilization: 9, score: 1}]}}}
extenders: [{httpTimeout: 5, managedResources: [{name: a.io/b, ignoredByScheduler: true}]}]
hardPodAffinitySymmetricWeight: 3
"""
CURRENT = [CONFIG_HEADER | next(plain_documents(body.encode()), {}) for body in [*ACCEPTED, *FORGIVEN]]
OLD = list(yaml.safe_load_all(OLD_FORMS))
CLUSTER = [
    node("a", zone="one", labels={"zone": "one", "a": "5"}),
    node("b", zone="two"),
    running("old", "a", cpu=3),
    workload("Deployment", "web", replicas=2),
    pod("urgent", cpu=4, priority=9),
    pod("huge", cpu=64),
]


def places(value):
    """Each (container, key) under a value."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(each)


KEYS = st.sampled_from(sorted({key for _, key in places(CURRENT + OLD) if isinstance(key, str)}))
PARTS = st.sampled_from([container[key] for container, key in places(CURRENT + OLD)])
VALUES = st.one_of(
    st.sampled_from([None, True, 0, -1, 100, 2**31 - 1, 2**70, 1.5, 1e300, "", "*", [], {}, [None], [[]], [{}]]),
    st.sampled_from([*sorted(RETIRED), *PLUGINS, *VERSIONS]),
    st.text(max_size=4),
    PARTS,
)
SEEDS = st.sampled_from(OLD) | st.builds(
    lambda seed, version: seed | {"apiVersion": version}, st.sampled_from(CURRENT), st.sampled_from(VERSIONS)
)
bounded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "400")),
    suppress_health_check=list(HealthCheck),
)


@st.composite
def mutated_documents(draw):
    document = copy.deepcopy(draw(SEEDS))
    for _ in range(draw(st.integers(1, 3))):
        container, key = draw(st.sampled_from(list(places(document))[::-1]))
        value, action = copy.deepcopy(draw(VALUES)), draw(st.sampled_from(["replace", "add", "remove"]))
        if action == "replace":
            container[key] = value
        elif action == "add" and isinstance(container, dict):
            container[draw(KEYS)] = value
        elif action == "add":
            container.append(value)
        elif container is not document:
            del container[key]
    return json.dumps(document)


@st.composite
def mutated_texts(draw):
    text = draw(st.sampled_from([yaml.dump, json.dumps]))(draw(SEEDS))
    data = (yaml.dump(thing("ConfigMap", "a", data={"a": text})) if draw(st.booleans()) else text).encode()
    marks = [b"&a ", b"*a", b"\n<<: ", b"!!null ", b"? ", b"\n---\n", b"{{", b"\t", b"[", b"- ", b"\\ud800", b"~", b"#"]
    for _ in range(draw(st.integers(1, 3))):
        at, cut = draw(st.integers(0, len(data))), draw(st.integers(0, 8))
        data = data[:at] + draw(st.sampled_from(marks) | st.binary(max_size=3)) + data[at + cut :]
    return data


def check(text):
    try:
        config = read_config(text, "fuzzed")
    except InputError as error:
        refusal = str(error)
    else:
        assert read_config(json.dumps(config.document), "converted").profiles == config.profiles
        for name in config.profiles:
            assert Ran(CLUSTER, config, profile=name).explain("default/urgent").pod == "default/urgent"
        return
    assert refusal.startswith("fuzzed: ")


@bounded
@given(mutated_documents())
def test_mutated_documents(text):
    check(text)


@bounded
@given(mutated_texts() | st.binary(max_size=30) | st.text(max_size=30))
def test_raw_text(text):
    check(text)
