import json
import re

import pytest
import yaml

from schedviz.cluster.messages import InputError
from schedviz.cluster.objects.pod import PodObject
from tests.builders import node, pod, read, running, thing, workload

OBJECTS = [node("a"), running("db", "a"), workload("Deployment", "web", replicas=2)]
AS_LIST = {"apiVersion": "v1", "kind": "List", "items": OBJECTS}
SECRET = "hunter2"


@pytest.mark.parametrize(
    "file",
    [
        pytest.param(yaml.safe_dump(AS_LIST), id="yaml"),
        pytest.param("# nothing\n---\n" + yaml.safe_dump_all(OBJECTS) + "---\n", id="documents"),
        pytest.param(yaml.safe_dump(AS_LIST).replace("\n", "\r\n"), id="crlf"),
        pytest.param(json.dumps(OBJECTS), id="bare array"),
        pytest.param(json.dumps(AS_LIST).encode("utf-8-sig"), id="bom"),
        pytest.param(json.dumps(AS_LIST).encode("utf-16"), id="utf-16 json"),
        pytest.param(yaml.safe_dump(AS_LIST).encode("utf-16"), id="utf-16 yaml"),
        pytest.param(json.dumps(AS_LIST).replace('"spec": {}', '"spec": {"taints": null}'), id="null fields"),
    ],
)
def test_every_form_reads_alike(file):
    assert read(file).to_json() == read(OBJECTS).to_json()


def test_what_is_stored_reads_back_the_same():
    stored = read(OBJECTS).to_json()

    assert read(stored).to_json() == stored


def test_items_of_a_typed_list_take_its_kind():
    bare = {key: value for key, value in node("a").items() if key != "kind"}

    snapshot = read(json.dumps({"kind": "NodeList", "items": [bare]}), '{"kind": "PodList", "items": null}')

    assert [(each.kind, each.name) for each in snapshot.objects] == [("Node", "a")]


def test_other_kinds_and_namesakes_are_counted_and_skipped():
    knative = thing("Service", "web", apiVersion="serving.knative.dev/v1")

    snapshot = read([thing("Ingress", "a"), thing("Ingress", "b"), knative])

    assert (snapshot.objects, snapshot.skipped) == ([], {"Ingress": 2, "Service.serving.knative.dev": 1})


def test_the_later_resource_version_wins():
    newer, older = (running("db", on, meta={"resourceVersion": version}) for on, version in [("a", "10"), ("b", "9")])

    assert [each.spec.node_name for each in read([newer], [older]).all(PodObject)] == ["a"]


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
def test_secrets_are_dropped(dump):
    notes = {
        "kubectl.kubernetes.io/last-applied-configuration": SECRET,
        "kubernetes.io/change-cause": f"kubectl set env PASSWORD={SECRET}",
        "monitor/check": f'[{{"password": "{SECRET}"}}]',
        "team": "payments",
    }
    leaky = running(
        "db", "a", meta={"annotations": notes}, status={"conditions": [{"type": "Ready", "message": SECRET}]}
    )
    leaky["spec"]["containers"][0] |= {"env": [{"name": "A", "value": SECRET}], "args": [SECRET], "command": [SECRET]}
    others = [thing("Secret", "s", data={"a": SECRET}), thing("ConfigMap", "c", data={"a": SECRET})]

    stored = read(dump({"kind": "List", "items": [leaky, *others]})).to_json().decode()

    assert SECRET not in stored
    assert "payments" in stored


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ([pod("web", cpu="2 cores")], "file-1: Pod web: '2 cores' is not a quantity"),
        ([pod("web", cpu="2 cores")], "spec.containers[0].resources.requests"),
        ([pod("web", nodeSelector={"gpu": True})], "Pod web: Expected `str`, got `bool` - at `spec.nodeSelector"),
        ([{"kind": "Node", "metadata": {}}], "a Node has no `metadata.name`"),
        ('{"kind": "List",\n "items": [{"kind": "No', "line 2, column 24: the JSON is cut off"),
        ('{"kind": "List",\n "items": [,]}', "line 2, column 12: not valid JSON"),
        ("kind: Pod\n  metadata: {}", "line 2, column 11: not valid YAML"),
        ("just some words", "holds no Kubernetes objects"),
        ('{"a": 1}', "no `kind`"),
        ("[" * 100_000, "nested past the limit"),
    ],
)
def test_a_fault_is_named_with_its_place(file, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(file)


def test_a_syntax_error_does_not_quote_the_file():
    with pytest.raises(InputError) as raised:
        read(f"kind: Secret\ndata: {{password: {SECRET}\n  x: [")

    assert SECRET not in str(raised.value)
