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


def with_logs(dump, separator):
    block = "logs for container main of pod default/db ===="
    log = json.dumps(node("quoted-in-a-log")) + "\n==== END logs for container x of pod y/z ====\nno final newline"
    first, *rest = map(dump, OBJECTS)
    text = f"{first}\n==== START {block}\n{log}==== END {block}\n" + "".join(separator + each for each in rest)
    return f"{text}\nCluster info dumped to standard output\n"


@pytest.mark.parametrize(
    "file",
    [
        pytest.param(yaml.safe_dump(AS_LIST), id="yaml"),
        pytest.param("# nothing\n---\n" + yaml.safe_dump_all(OBJECTS) + "---\n", id="documents"),
        pytest.param(yaml.safe_dump(AS_LIST).replace("\n", "\r\n"), id="crlf"),
        pytest.param(json.dumps(OBJECTS), id="bare array"),
        pytest.param("\n".join(map(json.dumps, OBJECTS)), id="json lines"),
        pytest.param("".join(json.dumps(each, indent=4) for each in OBJECTS), id="json values back to back"),
        pytest.param(f"Warning: v1 is old\n{json.dumps(AS_LIST)}\nNo resources found\n", id="with standard error"),
        pytest.param("Pulled: chart\nDigest: sha256:0\n---\n# Source: a\n" + yaml.safe_dump_all(OBJECTS), id="helm"),
        pytest.param(with_logs(json.dumps, ""), id="cluster-info dump"),
        pytest.param(with_logs(yaml.safe_dump, "---\n").replace("\n", "\r\n"), id="cluster-info dump as yaml"),
        pytest.param(json.dumps(AS_LIST | {"note": "[" * 500}), id="brackets in a string"),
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


def test_a_node_or_a_pod_is_known_by_its_shape():
    bare = [{key: value for key, value in each.items() if key != "kind"} for each in OBJECTS[:2]]

    assert read(bare).to_json() == read(OBJECTS[:2]).to_json()


def test_an_error_from_kubectl_beside_the_objects_is_a_warning():
    snapshot = read(f"{json.dumps(AS_LIST)}\nError from server (Forbidden): jobs is forbidden\n")

    assert [(each.code, "jobs is forbidden" in each.message) for each in snapshot.notices] == [("kubectl-error", True)]


def test_a_claims_manifest_leaves_the_clusters_claim_bound():
    bound = thing("PersistentVolumeClaim", "data", {"uid": "1"}, spec={"volumeName": "disk"})

    snapshot = read([bound], [thing("PersistentVolumeClaim", "data")])

    assert [each.spec.volume_name for each in snapshot.objects] == ["disk"]


@pytest.mark.parametrize(
    ("manifest", "code", "message"),
    [
        (pod("web", nodeselector={"a": "b"}), "field-misspelt", "Pod web: `spec.nodeselector` is not read"),
        (workload("Deployment", "web", replica=3), "field-misspelt", "did you mean `replicas`?"),
        (workload("CronJob", "nightly"), "workload-not-expanded", "CronJob nightly"),
        (workload("Deployment", "web") | {"apiVersion": "app/v1"}, "workload-not-expanded", "Deployment web"),
        (pod("web", meta={"namespace": "Shop "}), "invalid-namespace", "'Shop '"),
    ],
)
@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
@pytest.mark.parametrize("in_list", [False, True])
def test_what_a_manifest_says_in_vain_is_a_warning_that_is_stored(in_list, dump, manifest, code, message):
    stored = read(dump([manifest] if in_list else manifest)).to_json()

    assert [(each.code, message in each.message) for each in read(stored).notices] == [(code, True)]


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
        "database": f"postgres://app:{SECRET}@db/shop",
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
        ("kind: deployment\nmetadata: {name: web}", "there is no kind 'deployment'; did you mean Deployment?"),
        ([thing("Statefullset", "db", apiVersion="apps/v1")], "did you mean StatefulSet?"),
        ("kind: Pod\nmetadata:\n\tname: web", "the line has a tab"),
        (yaml.safe_dump(AS_LIST) * 2, "`kind` is given twice in the document that ends here; put a line of ---"),
        ("just some words", "holds no Kubernetes objects"),
        ('{"a": 1}', "holds no Kubernetes objects"),
        ('{"metadata": {"name": "web"}, "spec": {}}', "the object web has no `kind`"),
        ("kind: Pod\nmetadata: {name: a, labels: {rev: 2}}", "put it in quotes"),
        ("apiVersion: v1\nitems:\n- kind: Node\n  metadata:\n    name: a", "line 5: the list is cut off"),
        ("{}\n==== START logs for container a of pod b/c ====\nlog", "cut off in the logs that begin at line 2"),
        ("NAME   STATUS\na      Ready", "kubectl's table, which leaves out what scheduling needs. Run `kubectl get"),
        ("Name:         web\nNamespace:    shop\n", "kubectl describe"),
        ("kind: Pod\nmetadata:\n  name: {{ .Release.Name }}", "unrendered Helm template"),
        ("{{- if .Values.on }}\nkind: Pod\n{{- end }}", "unrendered Helm template"),
        ('kind: Node\nmetadata:\n  name: "{{ .Values.name }}"', "unrendered Helm template"),
        ("Error from server (Forbidden): nodes is forbidden\n", "kubectl failed (Error from server (Forbidden)"),
        ("[" * 101 + "]" * 101, "nested past the limit of 100 levels (SCHEDVIZ_MAX_NESTING)"),
    ],
)
def test_a_fault_is_named_with_its_place(file, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(file)


def test_a_syntax_error_does_not_quote_the_file():
    with pytest.raises(InputError) as raised:
        read(f"kind: Secret\ndata: {{password: {SECRET}\n  x: [")

    assert SECRET not in str(raised.value)


def test_an_empty_file_among_others_is_named():
    (notice,) = read([node("a")], "\n").notices

    assert (notice.code, notice.message.split()[0]) == ("file-empty", "file-2")
