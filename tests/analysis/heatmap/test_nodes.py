import random

import pytest
from msgspec.structs import astuple

from schedviz.analysis.heatmap.nodes import node_detail, requests, topology
from schedviz.analysis.heatmap.usage import usage
from schedviz.cluster.messages import InputError
from tests.builders import HOST, ZONE, Ran, node, pod, running, thing
from tests.support.series import values_at

URGENT = thing("PriorityClass", "urgent", value=10)


@pytest.mark.parametrize("seed", range(10))
def test_requests_at_every_step_are_the_engines(seed):
    rng = random.Random(seed)
    old = [running(f"old-{n}", f"n{n % 4}", "ReplicaSet/old", cpu=f"{rng.randint(1, 13)}00m") for n in range(11)]
    new = [pod(f"new-{n}", f"{rng.randint(1, 30)}00m", priorityClassName="urgent" * (n % 2)) for n in range(8)]
    ran = Ran([URGENT, *(node(f"n{n}") for n in range(4)), *old, *new], mode="replay" if seed % 3 == 0 else "pending")
    history = ran.simulation.history(ran.decisions)

    for resource, unit in (("cpu", 1000), ("memory", 1), ("pods", 1)):
        series = requests(ran.simulation, ran.decisions, resource).requested
        for step in range(len(ran.decisions) + 1):
            expected = ran.simulation.state(history.nodes_at(step)).requested(resource) / unit
            assert values_at(series, step) == expected.tolist()


def test_a_run_without_pods_has_no_steps():
    ran = Ran([node("a")])

    assert astuple(requests(ran.simulation, ran.decisions).requested) == ([0], [], [], [])


def test_an_empty_label_is_told_from_a_missing_one():
    ran = Ran([node("a", zone="east", labels={"role": ""}), node("b", zone="east"), node("c", zone="east")])
    shown = topology(ran.simulation, ran.decisions, then_by="role")

    assert (shown.groups, shown.subgroups) == (["east"] * 3, ["", None, None])
    assert (shown.labels, shown.other_labels) == ([ZONE, "role"], [HOST])


def test_a_node_lists_who_came_and_went():
    taints = [{"key": "spot", "effect": "PreferNoSchedule"}]
    ran = Ran([URGENT, node("a", taints=taints), running("old", "a", cpu=3), pod("new", 2, priorityClassName="urgent")])
    detail = node_detail(ran.simulation, ran.decisions, "a")

    assert (detail.taints, detail.labels, detail.allocatable["cpu"]) == (["spot:PreferNoSchedule"], {HOST: "a"}, 4)
    assert [(each.pod, each.requests["cpu"], each.since, each.until, each.evicted_by) for each in detail.pods] == [
        ("default/old", 3, 0, 1, "default/new"),
        ("default/new", 2, 1, None, None),
    ]


def test_actual_use_is_missing_rather_than_zero_where_nothing_reports_it():
    metrics = thing("NodeMetrics", "a", apiVersion="metrics.k8s.io/v1beta1", usage={"cpu": "1500000000n"})
    cluster = Ran([node("a"), node("b"), metrics]).simulation.cluster

    assert usage(cluster, "cpu").used == [1.5, None]
    for resource, remedy in (("memory", "NodeMetrics"), ("gpu", "gpu-monitor/utilization")):
        with pytest.raises(InputError, match=remedy):
            usage(cluster, resource)


def test_gpu_utilisation_is_a_number_from_0_to_100():
    texts = ["37.5", "0", "140", "-3", "busy", "NaN", ""]
    nodes = [node(f"n{n}") for n in range(len(texts))]
    for each, text in zip(nodes, texts, strict=True):
        each["metadata"]["annotations"] = {"gpu-monitor/utilization": text}

    assert usage(Ran(nodes).simulation.cluster, "gpu").used == [37.5, 0, 100, 0, None, None, None]
