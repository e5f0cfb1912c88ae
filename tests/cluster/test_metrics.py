import json

import pytest
import yaml

from schedviz.cluster.objects.metrics import NodeMetrics, PodMetrics
from schedviz.cluster.snapshot import DUMP_COMMAND
from tests.builders import Ran, node, pod, read, running, thing

VERSION = "metrics.k8s.io/v1beta1"
SAMPLE = {"timestamp": "2026-01-01T00:00:00Z", "window": "20.043s"}
USAGE = {"cpu": "137512345n", "memory": "1048576Ki"}
OF_NODE = {"metadata": {"name": "a", "labels": {"a": "b"}}, "usage": USAGE, **SAMPLE}
OF_POD = {
    "metadata": {"name": "web", "namespace": "default"},
    "containers": [{"name": "main", "usage": USAGE}],
    **SAMPLE,
}
BOTH = [
    {"apiVersion": VERSION, "kind": "NodeMetrics"} | OF_NODE,
    {"apiVersion": VERSION, "kind": "PodMetrics"} | OF_POD,
]
RAW = [
    json.dumps({"kind": kind, "apiVersion": VERSION, "metadata": {}, "items": [item]})
    for kind, item in (("NodeMetricsList", OF_NODE), ("PodMetricsList", OF_POD))
]


@pytest.mark.parametrize("files", [[BOTH], RAW, [yaml.safe_dump_all(BOTH)]], ids=["list", "raw", "yaml"])
def test_usage_is_kept_and_stored(files):
    snapshot = read(read(*files).to_json())

    (of_node,), (of_pod,) = snapshot.all(NodeMetrics), snapshot.all(PodMetrics)
    assert (of_node.key, of_node.usage["cpu"].milli, of_node.usage["memory"].value) == ("a", 138, 2**30)
    assert (of_pod.key, of_pod.containers[0].name, of_pod.containers[0].usage) == ("default/web", "main", of_node.usage)
    assert (snapshot.notices, snapshot.skipped) == ([], {})


@pytest.mark.parametrize("applied", [[], [pod("", meta={"generateName": "new-"})]])
def test_usage_changes_no_decision_and_no_warning(applied):
    quota = thing("ResourceQuota", "few", {"uid": "1"}, spec={"hard": {"pods": "2"}})
    objects = [
        node("a") | {"metadata": {"name": "a", "uid": "a"}},
        running("web", "a"),
        *[quota] * len(applied),
        *applied,
    ]

    without, with_usage = Ran(objects), Ran(BOTH + objects)

    assert (with_usage.decisions, with_usage.warnings) == (without.decisions, without.warnings)


def test_the_dump_command_works_without_a_metrics_server():
    assert "metrics" not in DUMP_COMMAND
