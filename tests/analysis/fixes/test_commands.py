"""What commands and caveats say. `tests/live` runs them."""

import shlex

import pytest

from tests.builders import (
    Ran,
    node,
    owned_by,
    pod,
    pod_spec,
    thing,
    workload,
)

LIVE = {"uid": "uid"}


def test_a_workload_that_an_operator_owns_gets_no_command():
    operator = {
        "ownerReferences": [
            {"apiVersion": "monitoring.coreos.com/v1", "kind": "Prometheus", "name": "main", "controller": True}
        ]
    }
    owner = workload("StatefulSet", "db", pod_spec(cpu=5), LIVE | operator)

    [fix, *_] = Ran([node("a"), owner, pod("web", cpu=5, meta=LIVE | owned_by("StatefulSet/db"))]).fixes("web").fixes

    assert fix.commands == []
    assert "The Prometheus main controls default/web and would undo a patch, so make the change there." in fix.caveats


def test_a_setting_that_the_template_lacks_gets_no_command():
    owner = workload("ReplicaSet", "web", meta=LIVE)
    injected = pod("web", nodeSelector={"disk": "ssd"}, meta=LIVE | owned_by("ReplicaSet/web"))

    [fix, *_] = Ran([node("a"), owner, injected]).fixes("web").fixes

    assert fix.commands == []
    assert "look for a RuntimeClass or a webhook" in fix.caveats[-1]


def test_names_stay_words_and_never_become_flags():
    name, key = "--all; $(reboot) 'x", "-l`id`"
    objects = [node(name), pod(name, nodeSelector={key: "a b"}, meta={"namespace": "-A"})]

    loosen, label, *_ = Ran(objects).fixes(f"-A/{name}").fixes

    assert shlex.split(loosen.commands[0])[:4] == ["kubectl", "get", f"pod/{name}", "--namespace=-A"]
    assert shlex.split(label.commands[0]) == ["kubectl", "label", f"node/{name}", "--", f"{key}=a b"]


@pytest.mark.parametrize("key", ["\x15", "\n", "\x1b[201~", "\u202e"])
def test_a_name_that_would_drive_a_terminal_gets_no_command(key):
    [fix, *_] = Ran([node("a"), pod(f"web{key}id", cpu=5)]).fixes(f"web{key}id").fixes

    assert fix.commands == []
    assert "No command is given" in fix.caveats[-1]


def test_a_pod_that_is_listed_beside_a_bare_owner_stands_in_for_its_template():
    listed = pod("web", nodeSelector={"disk": "ssd"}, meta=owned_by("ReplicaSet/web"))

    [fix, *_] = Ran([node("a"), workload("ReplicaSet", "web", replicas=0), listed]).fixes("web").fixes

    assert [shlex.split(each)[2] for each in fix.commands] == ["replicaset/web"]


def test_an_injected_container_that_the_command_cannot_reach_is_named():
    own = pod_spec(cpu=4)
    injected = {"containers": [*own["containers"], {"name": "proxy", "resources": {"requests": {"cpu": "3"}}}]}
    made = thing("Pod", "web", LIVE | owned_by("ReplicaSet/web"), spec=injected)

    fixes = Ran([node("a"), workload("ReplicaSet", "web", own, LIVE), made]).fixes("web").fixes

    assert "proxy" not in fixes[0].commands[0]
    assert "The command leaves out `proxy`" in fixes[0].caveats[-1]


@pytest.mark.parametrize(("limit", "falls"), [("5", True), ("6", False)])
def test_the_loss_of_guaranteed_qos_is_told(limit, falls):
    resources = {"requests": {"cpu": "5"}, "limits": {"cpu": limit, "memory": "1Gi"}}

    [fix] = Ran([node("a"), pod("web", containers=[{"name": "main", "resources": resources}])]).fixes("web").fixes

    assert any("Burstable" in each for each in fix.caveats) == falls


def test_two_fixes_that_come_to_one_command_are_offered_once():
    slow = pod_spec(cpu="100m", initContainers=[{"name": "migrate", "resources": {"requests": {"cpu": "3"}}}])

    fixes = Ran([node("a"), workload("Deployment", "web", slow, replicas=2)]).fixes("web-1").fixes

    assert [each.kinds for each in fixes] == [["request"], ["add-nodes"]]
