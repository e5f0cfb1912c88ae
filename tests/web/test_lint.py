import json
import uuid

import pytest

from schedviz.web.runs.services import cached_simulation
from tests.analysis.lint.linting import profile, scores, stories
from tests.builders import CONFIG_HEADER, pod

STORY = stories()["packing-outvoted"]
PACKING = json.dumps(STORY["config"])


def codes(reply):
    return [each["code"] for each in reply["findings"]]


@pytest.fixture
def snapshot(upload, work):
    snapshot_id = upload({"kind": "List", "items": [*STORY["objects"], pod("bare", None, None)]}).json()["id"]
    work()
    return snapshot_id


@pytest.fixture
def run_with(snapshot, create, work):
    def run(text, **options):
        config = create("configs", name="mine", text=text).json()["id"]
        run_id = create("runs", snapshot=snapshot, config=config, **options).json()["id"]
        work()
        return run_id

    return run


def test_a_snapshot_is_judged_by_its_clusters_configuration(snapshot, upload, create, work, read):
    cluster = create("clusters", name="prod", config=create("configs", name="mine", text=PACKING).json()["id"])
    filed = upload({"kind": "List", "items": STORY["objects"]}, cluster=cluster.json()["id"]).json()["id"]
    work()

    alone, in_cluster = read(f"snapshots/{snapshot}/findings"), read(f"snapshots/{filed}/findings")

    assert (codes(alone), alone["config"]) == (["no-requests"], None)
    assert (codes(in_cluster), in_cluster["config"]) == (["outvoted"], "mine")


def test_a_run_has_its_configurations_findings_and_a_pod_its_own(run_with, read):
    run = run_with(PACKING)

    assert read(f"runs/{run}/findings")["elsewhere"] == 1
    assert codes(read(f"runs/{run}/findings")) == ["outvoted"]
    assert codes(read(f"runs/{run}/pods/default/job-1/findings")) == ["outvoted"]
    assert "outvotes" not in json.dumps(read(f"runs/{run}/pods/default/bare/findings"))
    assert "no-requests" in codes(read(f"runs/{run}/pods/default/bare/findings"))


def test_a_run_is_judged_by_the_cluster_that_its_scenario_made(run_with, read):
    like = next(each["metadata"]["name"] for each in STORY["objects"] if each["kind"] == "Node")

    run = run_with(PACKING, scenario=[{"addNodes": {"like": like, "count": 114}}])

    assert codes(read(f"runs/{run}/findings")) == ["outvoted", "sampling"]
    for route in (f"runs/{run}/findings", f"runs/{run}/pods/default/job-1/findings"):
        assert "On these 120 nodes" in read(route)["findings"][0]["message"]


def test_a_run_with_one_profile_for_all_is_judged_by_that_one(run_with, read):
    packer = STORY["config"]["profiles"][0] | {"schedulerName": "packer"}
    text = json.dumps(CONFIG_HEADER | {"profiles": [*profile(plugins=scores(NodeAffinity=0))["profiles"], packer]})

    run = run_with(text, profile="packer")

    assert codes(read(f"runs/{run}/findings")) == codes(read(f"runs/{run}/pods/default/job-1/findings")) == ["outvoted"]


def test_a_draft_is_linted_without_the_snapshot_being_loaded(snapshot, author):
    def ask(**body):
        return author.post("/api/v1/lint/", body, format="json").json()

    loads = cached_simulation.cache_info().misses

    assert "On these 6 nodes" in ask(text=PACKING, snapshot=snapshot)["findings"][0]["message"]
    assert set(codes(ask(text=PACKING))) == {"outvoted"}
    assert codes(ask(text="profiles: [")) == codes(ask(text="")) == ["config-unusable"]
    assert cached_simulation.cache_info().misses == loads


def test_refusals(run, upload, viewer, author):
    unparsed = upload().json()["id"]

    assert author.post("/api/v1/lint/", {"text": "", "snapshot": uuid.uuid4()}, format="json").status_code == 400
    assert viewer.get(f"/api/v1/snapshots/{unparsed}/findings/").status_code == 409
    assert viewer.get(f"/api/v1/runs/{run}/pods/default/nobody/findings/").status_code == 404
