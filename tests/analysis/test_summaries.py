import pytest
from msgspec.structs import astuple

from schedviz.analysis.heatmap.build import heatmap
from schedviz.analysis.inventory import take_inventory
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.messages import InputError
from tests.builders import GPU, ZONE, Ran, node, pod, pod_spec, read, running, thing, workload

OBJECTS = [
    node("a", zone="east", room={GPU: "2"}),
    node("b", zone="east", unschedulable=True),
    node("c"),
    running("agent", "b", "DaemonSet/agent"),
    workload("Deployment", "web", pod_spec(cpu=3), replicas=4),
    pod("held", schedulingGates=[{"name": "approval"}]),
    thing("Ingress", "web"),
]


@pytest.fixture(scope="module")
def ran():
    return Ran(OBJECTS)


def test_the_summary_counts_each_pod_once(ran):
    summary = ran.result.summary

    assert (summary.nodes, summary.pods, summary.scheduled, summary.unschedulable, summary.gated, summary.bound) == (
        3,
        6,
        2,
        2,
        1,
        1,
    )
    assert [astuple(each) for each in ran.simulation.running()] == [("default/agent", "DaemonSet/default/agent", "b")]


def test_metrics(ran):
    # The CPU shares are 3/4, 1/4 and 3/4.
    assert ran.result.metrics == {
        "unschedulable": 2,
        "preempted": 0,
        "nodes_used": 2,
        "cpu_stddev": pytest.approx(2**0.5 / 6, abs=1e-6),
        "memory_stddev": 0,
        "zone_skew": 0,
        "colocated": 0,
        "preferences_met": 1,
        "image_bytes": 0,
        "gpus_allocated": 0,
        "gpus_stranded": 0,
    }


def test_eliminations_are_averaged_over_a_workloads_pods(ran):
    web = ran.result.workloads[0]

    assert (web.workload, web.outcomes) == ("Deployment/default/web", {"scheduled": 2, "unschedulable": 2})
    assert (web.eliminated, web.feasible) == ({"NodeUnschedulable": 1, "NodeResourcesFit": 1.25}, 0.75)


def test_pending_pods_are_grouped_by_cause(ran):
    assert [(each.example, each.pods, each.outcome) for each in ran.result.pending] == [
        ("default/web-2", 2, "unschedulable"),
        ("default/held", 1, "gated"),
    ]


def test_time_is_given_by_extension_point_and_plugin(ran):
    timing = ran.result.timing

    assert ("filter", "NodeResourcesFit") in [(each.extension_point, each.plugin) for each in timing.stages]
    assert timing.pods_per_second == pytest.approx(5 / timing.schedule_seconds)


def test_the_heatmap_shows_the_cluster_after_the_run(ran):
    shown = heatmap(ran.simulation, ran.decisions)

    assert (shown.group_by, shown.resource, shown.resources) == (ZONE, "cpu", ["cpu", "memory", GPU, "pods"])
    assert [(group.name, group.requested, group.allocatable) for group in shown.groups] == [("east", 4, 8), ("", 3, 4)]
    assert [astuple(each) for each in shown.groups[0].nodes] == [("a", 3, 4, 1, 1, False), ("b", 1, 4, 1, 0, True)]


def test_a_resource_that_no_node_has_is_refused(ran):
    with pytest.raises(InputError, match="they have cpu, memory"):
        heatmap(ran.simulation, ran.decisions, resource="tpu")


def test_the_inventory_counts_expanded_pods():
    inventory = take_inventory(Simulation(read(OBJECTS)))

    assert astuple(inventory)[:4] == (3, 1, 5, 2)
    assert (inventory.read, inventory.skipped) == ({"Node": 3, "Pod": 2, "Deployment": 1}, {"Ingress": 1})
