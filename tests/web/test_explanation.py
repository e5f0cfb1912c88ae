from schedviz.web.runs.services import cached_simulation


def test_a_placed_pod_has_scores_and_a_runner_up(read, run):
    explanation = read(f"runs/{run}/pods/shop/web")
    assert [node["name"] for node in explanation["nodes"]] == ["large", "small"]
    assert explanation["contest"]["margin"] == explanation["nodes"][0]["total"] - explanation["nodes"][1]["total"] > 0


def test_a_pending_pod_has_each_nodes_failure(read, run):
    explanation = read(f"runs/{run}/pods/ml/train")
    assert [node["failed"][0]["reason"] for node in explanation["nodes"]] == ["Insufficient cpu"] * 2


def test_a_running_pod_is_explained_too(read, run):
    assert read(f"runs/{run}/pods/data/db").items() >= {"outcome": "bound", "node": "small"}.items()


def test_an_unknown_pod_gets_404(viewer, run):
    reply = viewer.get(f"/api/v1/runs/{run}/pods/shop/nothing/")
    assert reply.status_code == 404
    assert "shop/nothing" in reply.json()["detail"]


def test_the_cluster_is_loaded_once(read, run):
    read(f"runs/{run}/pods/shop/web")
    loads = cached_simulation.cache_info().misses
    read(f"runs/{run}/pods/ml/train")
    assert cached_simulation.cache_info().misses == loads
