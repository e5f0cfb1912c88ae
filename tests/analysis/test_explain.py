import pytest
from msgspec.structs import astuple, replace

from schedviz.analysis.explain import UnknownPod, explain
from tests.builders import GPU, PREFERRED, ZONE, Ran, mounting, near, node, pod, running, thing

SSD = {"disk": "ssd"}


def test_a_node_lists_every_filter_that_it_fails_with_numbers():
    tainted = node("a", labels={"disk": "hdd"}, taints=[{"key": "team", "value": "ml", "effect": "NoSchedule"}])
    wanting = pod("new", cpu=4, memory="9Gi", nodeSelector=SSD)
    wanting["spec"]["containers"][0]["resources"]["limits"] = {GPU: 1}

    ran = Ran([tainted, running("old", "a", cpu="2800m"), wanting])

    assert ran["new"].eliminated == {"node(s) had untolerated taint(s)": 1}
    assert sorted(ran.details("new")["a"]) == [
        "does not tolerate team=ml:NoSchedule",
        "needs 1 nvidia.com/gpu, the node has none",
        "needs 4 cpu, 1.2 free of 4",
        "needs 9Gi memory, 7Gi free of 8Gi",
        "needs disk=ssd, has hdd",
    ]


def test_a_repelling_pod_is_named():
    loner = running("loner", "a", affinity=near("web", side="podAntiAffinity"))

    ran = Ran([node("a"), loner, pod("new", labels={"app": "web"})])

    assert ran.details("new") == {"a": ["default/loner in a has anti-affinity to this pod"]}


def test_a_skew_names_the_emptiest_domain():
    rule = {
        "maxSkew": 1,
        "topologyKey": ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": SSD},
    }
    nodes = [node("a", zone="east"), node("b", zone="west")]

    ran = Ran([*nodes, running("old", "a", labels=SSD), pod("new", labels=SSD, topologySpreadConstraints=[rule])])

    assert ran.details("new") == {
        "a": ["east has 1 pod with disk=ssd and west has 0: the skew would be 2, maxSkew is 1"]
    }


def test_the_contest_gives_the_margin_and_the_plugin_that_decided():
    liking = {"weight": 40, "preference": {"matchExpressions": [{"key": "disk", "operator": "Exists"}]}}
    nodes = [node("roomy", cpu=8, memory="16Gi"), node("liked", labels=SSD), node("tiny", cpu="500m")]

    explanation = Ran([*nodes, pod("new", memory="2Gi", affinity={"nodeAffinity": {PREFERRED: [liking]}})]).explain(
        "new"
    )

    # Both have 300 for taints and 100 for balance; liked has 200 for affinity and 75 for room, roomy 0 and 87.
    assert astuple(explanation.contest) == ("liked", 675, "roomy", 188, 1, "NodeAffinity", 200)
    assert astuple(explanation.nodes[0].scores["NodeAffinity"]) == (40, 100, 2, 200, "+40 for disk")
    assert [(step.plugin, step.remaining) for step in explanation.funnel if step.eliminated] == [
        ("NodeResourcesFit", 2)
    ]


def test_a_tie_is_called_a_tie():
    contest = Ran([node("a"), node("b"), node("c"), pod("new")]).explain("new").contest

    assert (contest.tied, contest.margin, contest.decided_by) == (3, 0, None)


@pytest.mark.parametrize("mode", ["pending", "replay"])
def test_a_running_pod_is_lifted_alone_off_todays_cluster(mode):
    residents = [running("old", "a", cpu=3), running("other", "b", "Job/x", cpu=2)]

    explanation = Ran([node("a"), node("b"), *residents, pod("new")], mode=mode).explain("old")

    assert (explanation.outcome, explanation.node, explanation.step) == ("bound", "a", None)
    assert [(each.name, [f.detail for f in each.failed]) for each in explanation.nodes] == [
        ("a", []),
        ("b", ["needs 3 cpu, 2 free of 4"]),
    ]


def test_nodes_that_sampling_never_reached_are_marked():
    ran = Ran([*(node(f"n{number:03}") for number in range(300)), running("old", "n299"), pod("new")])

    assert ran.explain("new").examined == sum(each.examined for each in ran.explain("new").nodes) == 144
    assert ran.explain("old").examined == 300


def test_a_refusal_at_pre_filter_fails_every_node():
    explanation = Ran([node("a"), node("b"), pod("new", volumes=mounting("absent"))]).explain("new")

    assert [each.failed[0].reason for each in explanation.nodes] == ['persistentvolumeclaim "absent" not found'] * 2


def test_a_victim_is_told_who_evicts_it():
    urgent = [thing("PriorityClass", "high", value=1), pod("new", priorityClassName="high")]

    ran = Ran([node("a"), running("old", "a", cpu=4), *urgent])

    assert ran.explain("new").victims == ["default/old"]
    assert ("preempted", ("default/new",)) in [(each.code, each.pods) for each in ran.explain("old").warnings]


def test_a_stored_decision_that_todays_engine_would_not_make_is_flagged():
    ran = Ran([node("a"), node("b"), pod("new")])

    explanation = explain(ran.simulation, [replace(ran["new"], node="b")], "new")

    assert [each.code for each in explanation.warnings] == ["engine-changed"]


def test_a_mistyped_name_gets_a_hint():
    with pytest.raises(UnknownPod, match="did you mean shop/web-0"):
        Ran([node("a"), pod("web-0", meta={"namespace": "shop"})]).explain("web-0")
