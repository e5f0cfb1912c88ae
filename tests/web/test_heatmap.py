import pytest


def test_by_default_it_shows_cpu_by_zone_after_the_run(read, run):
    groups = read(f"runs/{run}/heatmap")["groups"]
    assert {group["name"]: (group["requested"], group["allocatable"]) for group in groups} == {
        "east": (2, 4),
        "west": (1, 8),
    }


def test_any_label_and_resource_can_be_chosen(read, run):
    (group,) = read(f"runs/{run}/heatmap", group_by="no-such-label", resource="memory")["groups"]
    assert (group["name"], group["allocatable"]) == ("", 32 * 2**30)


def test_an_unknown_resource_gets_400(viewer, run):
    reply = viewer.get(f"/api/v1/runs/{run}/heatmap/?resource=unobtainium")
    assert reply.status_code == 400
    assert "unobtainium" in reply.json()["detail"]


def test_series_list_nodes_in_the_topologys_order(read, run):
    topology = read(f"runs/{run}/heatmap/topology")
    requested = read(f"runs/{run}/heatmap/requests")["requested"]

    assert (topology["groups"], topology["names"], topology["steps"]) == (["west", "east"], ["large", "small"], 2)
    assert (requested["start"], requested["places"], requested["values"]) == ([0, 2], [0], [1])


def test_a_workload_that_is_found_can_be_shown(read, run):
    (found,) = read(f"runs/{run}/heatmap/workloads", search="db")["results"]

    assert read(f"runs/{run}/heatmap/replicas", workload=found["workload"])["replicas"]["start"] == [0, 1]


def test_a_cluster_without_gpus_has_no_pools(read, run):
    assert read(f"runs/{run}/heatmap/gpus")["pools"] == []


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("requests/?resource=tpu", "tpu"),
        ("usage/", "NodeMetrics"),
        ("usage/?resource=tpu", "resource"),
        ("replicas/", "workload"),
        ("replicas/?workload=web", "KIND/NS/NAME"),
        ("node/?name=gone", "no node gone"),
    ],
)
def test_what_the_run_lacks_gets_400(viewer, run, route, cause):
    reply = viewer.get(f"/api/v1/runs/{run}/heatmap/{route}")

    assert reply.status_code == 400
    assert cause in reply.content.decode()
