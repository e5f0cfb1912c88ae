import json
import re

import pytest

from schedviz.analysis.explain import diagnosis_of
from schedviz.engine.config import read_config
from tests.builders import GPU, HOST, REQUIRED, ZONE, Ran, mounting, near, node, pod, running, thing
from tests.conformance.case_files import committed_files, read_cases, release_of


def diagnosed(objects, name="new"):
    return Ran(objects).explain(name).diagnosis


def said(blocker):
    return " ".join([blocker.message, *blocker.notes])


def taint(key, value=""):
    return [{"key": key, "value": value, "effect": "NoSchedule"}]


def bound_claim(name, zone):
    terms = [{"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}]
    done = {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}
    return [
        thing("PersistentVolume", name, spec={"nodeAffinity": {"required": {"nodeSelectorTerms": terms}}}),
        thing("PersistentVolumeClaim", name, done, spec={"volumeName": name}, status={"phase": "Bound"}),
    ]


def spread(**fields):
    rule = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}
    return {"labels": WEB, "topologySpreadConstraints": [rule | {"labelSelector": {"matchLabels": WEB}} | fields]}


def init(cpu):
    return [{"name": "migrate", "image": "app:1", "resources": {"requests": {"cpu": str(cpu)}}}]


WEB = {"app": "web"}
ZONES = [node("a", zone="east"), node("b", zone="west")]


def test_a_placed_pod_has_no_diagnosis():
    assert diagnosed([*ZONES, pod("new")]) is None


def test_misses_fail_one_filter_and_come_nearest_first():
    found = diagnosed(
        [
            *(node(name) for name in ("far", "near")),
            node("control", taints=taint("node-role.kubernetes.io/control-plane")),
            node("dedicated", taints=taint("team")),
            node("twice", cpu=1, taints=taint("team")),
            running("big", "far", cpu=3),
            running("small", "near", cpu="1500m"),
            pod("new", cpu=3),
        ]
    )
    assert (found.miss_count, found.miss_filters) == (4, 1)
    assert [(miss.node, miss.gaps[0].amount) for miss in found.misses] == [
        ("near", "0.5 cpu short"),
        ("far", "2 cpu short"),
        ("dedicated", None),
        ("control", None),
    ]
    assert [(each.code, "control" in said(each)) for each in found.blockers] == [
        ("fragmented", False),
        ("tainted", False),
    ]


def test_without_such_a_miss_the_nearest_fail_more():
    found = diagnosed([node("a", cpu=1, taints=taint("team")), pod("new", cpu=3)])
    assert (found.miss_filters, [gap.plugin for gap in found.misses[0].gaps]) == (
        2,
        ["TaintToleration", "NodeResourcesFit"],
    )


def test_a_cordon_and_its_taint_are_one_cause():
    found = diagnosed([node("a", unschedulable=True, taints=taint("node.kubernetes.io/unschedulable")), pod("new")])
    assert ([each.code for each in found.blockers], found.miss_filters) == (["cordoned"], 1)


def test_free_room_on_nodes_that_it_may_not_use_is_not_fragmentation():
    objects = [node("a"), node("b", labels={"pool": "other"}), running("x", "a", cpu=2), running("y", "b", cpu=2)]
    (blocker,) = diagnosed([*objects, pod("new", cpu=3, nodeSelector={"pool": "other"})]).blockers
    assert (blocker.code, blocker.pods) == ("full", ["default/y"])


@pytest.mark.parametrize(
    ("objects", "code", "words"),
    [
        ([*ZONES, pod("new", cpu=9)], "too-large", "9 cpu, more than any node has"),
        ([*ZONES, pod("new", initContainers=init(9))], "init-container", "`migrate` sets its request to 9 cpu"),
        ([node("a", room={"pods": "1"}), running("x", "a"), pod("new")], "pod-limit", "`a` allows 1"),
        ([*ZONES, pod("new", nodeSelector={ZONE: "easst"})], "selector", "nodes have `east` (1 node)"),
        ([*ZONES, pod("new", nodeSelector={"zone": "east"})], "selector", f"some have `{ZONE}`"),
        ([*ZONES, pod("new", nodeSelector={ZONE: "east", HOST: "b"})], "selector", "no node meets together"),
        (
            [node("a", taints=taint("team", "ml")), pod("new", tolerations=[{"key": "team", "value": "ai"}])],
            "tainted",
            "toleration is of `team=ai`",
        ),
        (
            [
                *ZONES,
                *bound_claim("one", "east"),
                *bound_claim("two", "west"),
                pod("new", volumes=mounting("one", "two")),
            ],
            "volumes-apart",
            f"`one` is tied to `{ZONE}=east`, and `two` to `{ZONE}=west`",
        ),
        ([*ZONES, *bound_claim("one", "north"), pod("new", volumes=mounting("one"))], "volume-unreachable", "north"),
        ([*ZONES, pod("new", volumes=mounting("data"))], "claim-missing", "`data` does not exist"),
        (
            [
                *ZONES,
                thing("PersistentVolumeClaim", "data", spec={"storageClassName": "ssd"}),
                pod("new", volumes=mounting("data")),
            ],
            "claim-unbound",
            "no StorageClass `ssd`",
        ),
        ([*ZONES, pod("new", affinity=near("cache"))], "affinity", "none to join"),
        (
            [node("a"), running("x", "a", labels=WEB), pod("new", affinity=near("web", side="podAntiAffinity"))],
            "anti-affinity",
            "of `default/x`",
        ),
        (
            [node("a", zone="east"), running("x", "a", labels=WEB), pod("new", **spread(minDomains=2))],
            "min-domains",
            "finds 1 domain but sets minDomains 2",
        ),
        (
            [
                ZONES[0],
                node("b", zone="west", unschedulable=True),
                running("x", "a", labels=WEB),
                pod("new", **spread()),
            ],
            "closed-domain",
            "On `b`: the node is cordoned",
        ),
        ([node("a"), pod("new", **spread())], "topology-key", f"`{ZONE}` is missing"),
        (
            [
                *ZONES,
                thing("ResourceQuota", "team", spec={"hard": {"requests.cpu": "2"}}),
                pod("old"),
                pod("new", cpu=2),
            ],
            "quota",
            "`team` limits `requests.cpu` to 2; with 1 in use, there is no room for 2 more",
        ),
        ([*ZONES, pod("new", schedulingGates=[{"name": "queue"}])], "gated", "`queue`"),
        ([*ZONES, pod("new", schedulerName="volcano")], "no-profile", "`volcano`"),
    ],
)
def test_the_first_blocker_is_the_cause(objects, code, words):
    first = diagnosed(objects).blockers[0]
    assert first.code == code
    assert words in said(first)


def test_replicas_that_keep_apart_are_one_cause():
    apart = {"labels": WEB, "affinity": near("web", side="podAntiAffinity")}
    found = diagnosed([node("a"), running("x", "a", **apart), pod("new", **apart)])
    assert ([each.code for each in found.blockers], len(found.misses[0].gaps)) == (["anti-affinity"], 1)


def test_the_candidates_are_named_by_what_chose_them():
    large = [node(name, cpu=8, taints=taint("team")) for name in "cd"]
    (blocker,) = diagnosed([*ZONES, *large, pod("new", cpu=6)]).blockers
    assert blocker.message == "On both nodes that are large enough, it does not tolerate `team:NoSchedule`."
    assert blocker.notes == ["The other nodes are ruled out by too little allocatable cpu (2)."]


def test_nodes_are_not_called_large_enough_while_they_are_too_small():
    (blocker,) = diagnosed(
        [node("a", memory="64Gi"), node("b", cpu=8), node("c", cpu=8), pod("new", 6, "32Gi")]
    ).blockers
    assert blocker.message.startswith("On both candidate nodes, even an empty node is too small")


def test_a_device_is_told_before_the_cpu_that_more_nodes_lack():
    def with_gpu(made):
        made["spec"]["containers"][0]["resources"] |= {"limits": {GPU: "1"}}
        made["spec"]["containers"][0]["resources"]["requests"][GPU] = "1"
        return made

    nodes = [node(name, room={GPU: "1"}) for name in "abcde"]
    users = [with_gpu(running(name, name, cpu=cpu)) for name, cpu in zip("abc", (0, 4, 4), strict=True)]
    found = diagnosed([*nodes, *users, *(running(name, name, cpu=4) for name in "de"), with_gpu(pod("new"))])
    assert [each.message for each in found.blockers] == [
        f"On 3 of the 5 nodes, all {GPU} is taken, and it needs 1.",
        "On 4 of the 5 nodes, all cpu is taken, and it needs 1.",
    ]


def test_a_taint_is_not_blamed_for_a_skew_that_would_stand_without_it():
    nodes = [*ZONES, node("c", zone="north", taints=taint("team"))]
    pods = [running("x", "a", labels=WEB), running("hog", "b", cpu=4), pod("new", **spread())]
    assert {each.code for each in diagnosed(nodes + pods).blockers} == {"skew", "full", "tainted"}


def test_an_init_container_is_not_blamed_where_it_makes_no_difference():
    objects = [node("a"), running("x", "a", cpu=3, initContainers=init(4)), pod("new", cpu=2)]
    assert [each.code for each in diagnosed(objects).blockers] == ["full"]


def test_a_pod_that_was_promised_the_node_is_named():
    promised = pod(
        "heir", cpu=4, priority=5, status={"phase": "Pending", "nominatedNodeName": "a"}, schedulerName="other"
    )
    (blocker,) = diagnosed([node("a"), promised, pod("new")]).blockers
    assert "promised: `default/heir`" in said(blocker)


def test_a_pod_pinned_to_a_node_that_is_gone():
    terms = [{"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["gone"]}]}]
    found = diagnosed([*ZONES, pod("new", affinity={"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}})])
    assert "`gone`" in found.blockers[0].message
    assert found.misses == []


def test_a_misspelt_resource_gets_the_right_name():
    new = pod("new")
    new["spec"]["containers"][0]["resources"]["limits"] = {"nvidia.com/gpus": "1"}
    assert f"do offer `{GPU}`" in said(diagnosed([node("a", room={GPU: "1"}), new]).blockers[0])


def started(minute):
    return {"startTime": f"2026-01-01T00:{minute:02}:00Z"}


@pytest.mark.parametrize(
    ("on_a", "on_b", "criterion"),
    [
        ([{"priority": 1}], [{"priority": 2}], "priority"),
        ([{"priority": 2}, {"priority": 0}], [{"priority": 2}, {"priority": 1}], "priority-sum"),
        ([{}], [{}, {}], "victims"),
        ([{"status": started(9)}], [{"status": started(1)}], "start-time"),
        ([{}], [{}], "tie"),
        ([{}], [{"priority": 99}], "only"),
    ],
)
def test_preemption_names_the_criterion_that_chose_the_node(on_a, on_b, criterion):
    residents = [
        running(f"{home}-{number}", home, cpu=4 // len(pods), **fields)
        for home, pods in (("a", on_a), ("b", on_b))
        for number, fields in enumerate(pods)
    ]
    found = diagnosed([*ZONES, *residents, pod("new", cpu=4, priority=10)]).preemption
    assert (found.criterion, found.candidates[0].node) == (criterion, "a")
    assert len(found.candidates[0].victims) == len(on_a)


@pytest.mark.parametrize("path", committed_files(), ids=lambda path: path.name)
def test_every_recorded_pod_without_a_node_gets_whole_sentences(path):
    for case in read_cases(path)[:3]:
        ran = Ran(
            case["objects"], read_config(json.dumps(case["config"]), "config"), kubernetes_version=release_of(case)
        )
        cluster = ran.simulation.cluster
        for decision in {each.pod: each for each in ran.decisions}.values():
            found = diagnosis_of(ran.simulation, ran.decisions, decision.pod)
            assert bool(found and found.blockers) == (decision.outcome != "scheduled"), (case["name"], decision.pod)
            for blocker in found.blockers if found else ():
                # An empty list of names leaves a space before the next word or stop.
                assert not re.search(r"\w  \w+[^ ]*$| [.,:]( |$)|None", blocker.message), blocker.message
                assert blocker.code not in ("filter", "refused")
                assert set(blocker.pods) <= cluster.pod_by_key.keys()
                assert set(blocker.nodes) <= cluster.nodes.index.keys()
            if decision.outcome == "preempting":
                assert [each.pod for each in found.preemption.candidates[0].victims] == decision.victims


def test_with_volumes_apart_the_room_near_one_of_them_is_not_a_blocker():
    done = {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}
    objects = [running("hog", "a", cpu=4), pod("web", volumes=mounting("a", "b"))]
    for zone in "ab":
        volume = thing("PersistentVolume", zone, {"labels": {ZONE: zone}})
        objects += [
            node(zone, zone=zone),
            volume,
            thing("PersistentVolumeClaim", zone, done, spec={"volumeName": zone}),
        ]

    assert [each.code for each in Ran(objects).explain("web").diagnosis.blockers] == ["volumes-apart"]
