"""Which of the fixes that work are offered, and in what order."""

import pytest

from schedviz.analysis.fixes.search import find_fixes
from tests.builders import Ran, node, owned_by, pod, pod_spec, running, thing, workload

OS, ARCH = "kubernetes.io/os", "kubernetes.io/arch"
USUAL = {OS: "linux", ARCH: "amd64"}


def tainted(name, key, value="", **fields):
    return node(name, taints=[{"key": key, "value": value, "effect": "NoSchedule"}], **fields)


def test_no_fix_evicts_while_even_a_last_resort_does_not():
    daemon = pod("agent", cpu=3, meta=owned_by("DaemonSet/agent"))

    found = Ran([node("a"), running("hog", "a", cpu="3500m"), daemon]).fixes("agent")

    assert [each.description for each in found.fixes] == ["Lower the cpu request of `main` from 3 to 500m."]
    assert "With a higher PriorityClass" in found.note


def test_a_change_after_which_the_pod_would_preempt_gets_a_second():
    urgent = pod("web", priorityClassName="gold", schedulingGates=[{"name": "hold"}])
    objects = [node("a"), running("hog", "a", cpu=4), thing("PriorityClass", "gold", value=9), urgent]

    [fix] = Ran(objects).fixes("web").fixes

    assert fix.kinds == ["gate", "add-nodes"]
    assert Ran(objects, scenario=fix.scenario)["web"].outcome == "scheduled"


def test_eviction_is_offered_if_nothing_else_works():
    daemon = pod("agent", meta=owned_by("DaemonSet/agent"))

    found = Ran([node("a"), running("hog", "a", cpu=4), daemon]).fixes("agent")

    assert [each.kinds for each in found.fixes] == [["priority"]]
    assert "without evicting others" in found.note


def test_a_fix_that_takes_another_pods_room_comes_last():
    found = Ran([node("a"), tainted("b", "team", cpu=8), pod("web", cpu=5), pod("later")]).fixes("web").fixes

    assert [each.kinds for each in found] == [["toleration"], ["request"]]
    assert "leaves default/later without a node" in found[-1].caveats[0]


@pytest.mark.parametrize(
    ("key", "label", "value"), [(ARCH, ARCH, "arm64"), ("node.kubernetes.io/os", OS, "windows")], ids=["arm", "windows"]
)
def test_a_node_that_may_not_run_the_images_is_for_pods_that_choose_it(key, label, value):
    machines = [node("a", labels=USUAL), tainted("odd", key, value, labels=USUAL | {label: value})]
    objects = [*machines, running("hog", "a", cpu=4), pod("web"), pod("suited", nodeSelector={label: value})]

    assert [each.node for each in Ran(objects).fixes("web").fixes] == ["a-added-1"]
    assert Ran(objects).fixes("suited").fixes[0].description == f"Tolerate the taint `{key}={value}:NoSchedule`."


def test_a_fix_that_ends_on_such_a_node_says_so():
    found = Ran([node("a", labels={OS: "windows"}), pod("web", nodeSelector={"disk": "ssd"})]).fixes("web")

    assert "images must be built for" in found.fixes[0].caveats[0]
    assert "last resorts" in found.note


def test_a_healthy_node_is_the_model_for_a_new_one():
    objects = [tainted("a", "node.kubernetes.io/unreachable"), node("b"), running("hog", "b", cpu=4), pod("web")]

    assert Ran(objects).fixes("web").fixes[0].description == "Add a node like b."


def test_an_init_container_gives_up_cpu_before_a_node_is_added():
    slow = pod("web", cpu="100m", initContainers=[{"name": "migrate", "resources": {"requests": {"cpu": "4"}}}])

    found = Ran([node("a"), running("hog", "a", cpu="3500m"), slow]).fixes("web").fixes

    assert [each.kinds for each in found] == [["request"], ["add-nodes"]]


def test_progress_moves_during_a_proof_and_never_goes_back():
    crowd = workload("Deployment", "crowd", pod_spec(cpu=None, memory=None), replicas=2000)
    ran, shares = Ran([node("a", room={"pods": "3000"}), crowd, pod("web", cpu=5)]), []

    found = find_fixes(ran.simulation, ran.decisions, "web", lambda done, total: shares.append(done / total))

    assert shares == sorted(shares)
    assert len(set(shares)) > 4 * len(found.fixes) > 0
    assert shares[-1] < 1
