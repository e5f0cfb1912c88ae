"""Each figure, on a cluster small enough to count by hand."""

import pytest

from schedviz.analysis.metrics import METRICS
from schedviz.analysis.simulation import Simulation
from tests.analysis.comparison.pairs import preferring
from tests.builders import HOST, PREFERRED, ZONE, Ran, node, pod, read, running

ZONED = [node("a1", zone="a"), node("a2", zone="a"), node("b1", zone="b"), node("c1", zone="c", labels={"x": "y"})]
TYPE = "node.kubernetes.io/instance-type"


def replicas(name, *nodes, kind="ReplicaSet", **fields):
    owner = kind and f"{kind}/{name}"
    return [running(f"{name}-{n}", on, owner, labels={"app": name}, **fields) for n, on in enumerate(nodes)]


def spread(*objects):
    metrics = Ran(list(objects)).result.metrics
    return metrics["zone_skew"], metrics["colocated"]


@pytest.mark.parametrize(
    ("pods", "expected"),
    [
        (replicas("web", "a1", "b1", "c1"), (0, 0)),
        (replicas("web", "a1", "a2", "b1", "c1"), (1, 0)),
        (replicas("web", "a1", "a1", "a1", "b1"), (3, 2)),
        (replicas("web", "a1", "a1") + replicas("api", "a1", "b1", "b1"), (2, 2)),
        (replicas("web", "c1", "c1", nodeSelector={"x": "y"}), (0, 1)),
        (replicas("web", "a1", "a2", "c1", nodeSelector={"x": "y"}), (1, 0)),
        (replicas("agent", "a1", "a2", kind="DaemonSet"), (0, 0)),
        (replicas("task", "a1", "a1", kind=None), (0, 0)),
        (replicas("web", "a1", "a1", meta={"deletionTimestamp": "2025-01-01T00:00:00Z"}), (0, 0)),
        (replicas("alone", "a1"), (0, 0)),
    ],
)
def test_zone_skew_and_colocated(pods, expected):
    assert spread(*ZONED, *pods) == expected


@pytest.mark.parametrize("closed", [{"unschedulable": True}, {"taints": [{"key": "k", "effect": "NoSchedule"}]}])
def test_a_zone_that_is_closed_to_a_workload_is_not_its_emptiest(closed):
    assert spread(node("a1", zone="a"), node("b1", zone="b", **closed), *replicas("web", "a1", "a1")) == (0, 1)


def neighbours(side, app, key, weight):
    term = {"topologyKey": key, "labelSelector": {"matchLabels": {"app": app}}}
    return {side: {PREFERRED: [{"weight": weight, "podAffinityTerm": term}]}}


@pytest.mark.parametrize(
    ("pods", "share"),
    [
        (replicas("web", "a1", "b1", "c1", "c1", affinity=preferring(ZONE, "a")), 1 / 4),
        (replicas("web", "a1", "a1", "b1", affinity=neighbours("podAntiAffinity", "web", HOST, 5)), 1 / 3),
        (replicas("web", "a1", "a2", "b1", affinity=neighbours("podAffinity", "web", ZONE, 5)), 2 / 3),
        (replicas("web", "a1", "a1", affinity=neighbours("podAffinity", "web", "no-such-label", 5)), 0),
        (replicas("web", "a1", affinity=preferring(ZONE, "a", 30) | neighbours("podAffinity", "db", ZONE, 10)), 3 / 4),
        ([pod("huge", 99, affinity=preferring(ZONE, "a"))], 1),
    ],
)
def test_preferences_met(pods, share):
    assert Ran(ZONED + pods).result.metrics["preferences_met"] == pytest.approx(share, abs=1e-6)


@pytest.mark.parametrize("listed", ["app:1", "docker.io/library/app:1"])
def test_an_image_is_pulled_once_by_each_node_that_neither_lists_nor_runs_it(listed):
    holder = node("lists", status={"images": [{"names": [listed], "sizeBytes": 700}]})
    new = [pod(f"p{n}", nodeSelector={HOST: on}) for n, on in enumerate(["lists", "runs", "x", "x", "y"])]
    objects = [holder, node("runs"), node("x"), node("y"), running("old", "runs"), *new]

    assert Ran(objects).result.metrics["image_bytes"] == 1400


def priced(annotation, table):
    nodes = [node("a", labels={TYPE: "large"}), node("b", labels={TYPE: "large"}), node("idle", labels={TYPE: "tiny"})]
    nodes[1]["metadata"]["annotations"] = {"schedviz.io/price": annotation} if annotation else {}
    pods = [running("x", "a"), running("y", "b"), running("agent", "idle", "DaemonSet/agent")]
    result = Simulation(read(nodes + pods), prices=table).run()
    return result.metrics, [each.message for each in result.warnings if each.code == "price-missing"]


def test_cost_sums_the_nodes_in_use_and_an_annotation_beats_the_table():
    metrics, warnings = priced("0.25", {"large": 2, "tiny": 1})

    assert (metrics["cost"], warnings) == (2.25, [])
    assert list(metrics) == list(METRICS)


@pytest.mark.parametrize(
    ("annotation", "table", "named"),
    [(None, None, []), (None, {"large": 2}, ["tiny."]), ("nan", {"large": 2, "tiny": 1}, ["b."])],
)
def test_cost_is_never_a_partial_sum(annotation, table, named):
    metrics, warnings = priced(annotation, table)

    assert "cost" not in metrics
    assert [each.rpartition(": ")[2] for each in warnings] == named
