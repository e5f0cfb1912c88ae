"""Saved scenarios, the run without a scenario, and the loss of each zone."""

import json

import pytest
from click.testing import CliRunner

from schedviz.cli import main
from schedviz.web.scenarios.models import SavedScenario

ZONE = "topology.kubernetes.io/zone"
SECRET_PATCH = """
- patch:  # hunter2
    kind: Pod
    name: web
    merge: {spec: {containers: [{name: app, env: [{name: KEY, value: hunter2}]}]}}
"""


def node(name, cores, **labels):
    status = {"allocatable": {"cpu": str(cores), "memory": "8Gi", "pods": "110"}}
    labels = {ZONE: name[0], "os": "linux", **labels}
    return {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": labels}, "status": status}


def pod(name, cores, host=None, priority=0, owned=True):
    app = name.partition("-")[0]
    owners = [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "uid": app, "controller": True}]
    metadata = {"name": name, "namespace": "shop", "uid": name, "labels": {"app": app}}
    containers = [{"name": "app", "resources": {"requests": {"cpu": str(cores)}}}]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": metadata | ({"ownerReferences": owners} if owned else {}),
        "spec": {"containers": containers, "priority": priority, **({"nodeName": host} if host else {})},
        "status": {"phase": "Running" if host else "Pending"},
    }


# One core is free, on e1. `huge` never fits.
CLUSTER = [
    *(node("a1", 1), pod("web-0", 1, "a1")),
    *(node("b1", 2), node("b2", 1), pod("api-0", 1, "b1"), pod("api-1", 1, "b1"), pod("api-2", 1, "b2")),
    *(node("c1", 2), pod("vip-0", 2, "c1", priority=100)),
    *(node("d1", 1), pod("bare", 1, "d1", owned=False)),
    *(node("e1", 1, spare="yes"), pod("huge-0", 64)),
    {
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": "api", "namespace": "shop", "uid": "budget"},
        "spec": {"selector": {"matchLabels": {"app": "api"}}, "minAvailable": 3},
        "status": {"disruptionsAllowed": 0},
    },
]
COLUMNS = "verdict", "nodes", "evicted", "pending", "lost", "preempted", "blocking_budgets"
DAMAGE = {
    "a": ("survives", 1, 1, 0, 0, 0, []),
    "b": ("falls_short", 2, 3, 2, 0, 0, ["shop/api"]),
    "c": ("preempts", 1, 1, 0, 0, 2, []),
    "d": ("loses_pods", 1, 0, 0, 1, 0, []),
    "e": ("survives", 1, 0, 0, 0, 0, []),
}


def table(reply):
    return {each["value"]: tuple(each["damage"][name] for name in COLUMNS) for each in reply["outages"]}


@pytest.fixture
def run_with(upload, create, work):
    snapshot = upload({"apiVersion": "v1", "kind": "List", "items": CLUSTER}).json()["id"]

    def run(*steps):
        made = create("runs", snapshot=snapshot, scenario=steps).json()
        work()
        return f"runs/{made['id']}"

    return run


def test_a_scenario_is_stored_as_parsed_and_on_the_record(create, read, author):
    saved = create("scenarios", name="Patch", steps=SECRET_PATCH).json()

    assert read("scenarios")["results"] == [saved]
    assert saved["steps"] == create("scenarios/draft", steps=SECRET_PATCH).json()["steps"]
    assert saved["steps"][0]["patch"]["name"] == "web"
    assert b"hunter2" not in bytes(SavedScenario.objects.get().steps_json)
    assert author.delete(f"/api/v1/scenarios/{saved['id']}/").status_code == 204
    events = [(each["action"], each["subject_name"]) for each in read("events")["results"][:2]]
    assert events == [("scenario.deleted", "Patch"), ("scenario.created", "Patch")]


def test_a_bad_scenario_is_told_by_its_step_and_not_saved(create):
    steps = [{"addNodes": {"like": "a1"}}, {"drain": {}}]

    assert create("scenarios/draft", steps=steps).json()["error"].startswith("the scenario: step 2 (drain): give")
    assert [create("scenarios", name="Bad", steps=each).status_code for each in (steps, [], " ")] == [400] * 3
    assert not SavedScenario.objects.exists()


def test_the_choices_come_from_the_snapshot(run_with, read):
    choices = read(f"snapshots/{read(run_with())['snapshot']}/scenario-choices")

    assert choices["labels"] == {ZONE: {"a": 1, "b": 2, "c": 1, "d": 1, "e": 1}, "spare": {"yes": 1}}
    assert choices["nodes"] == ["a1", "b1", "b2", "c1", "d1", "e1"]
    assert (choices["workloads"]["ReplicaSet/shop/api"], choices["workloads"]["Pod/shop/bare"]) == (3, 1)


def test_the_run_without_the_scenario_is_made_once(run_with, read, create, work):
    run = run_with({"drain": {"name": "a1"}})
    assert read(f"{run}/baseline") == {"run": None}

    first, second = (create(f"{run}/baseline").json()["run"]["id"] for _ in range(2))
    work()

    assert first == second == read(f"{run}/baseline")["run"]["id"]
    assert [read(each)["summary"]["nodes"] for each in (f"runs/{first}", run)] == [6, 5]


def test_the_loss_of_each_zone_is_the_same_on_the_command_line(run_with, read, create, work, tmp_path):
    run = run_with()
    assert [each["run"] for each in read(f"{run}/outages")["outages"]] == [None] * 5
    assert create(f"{run}/outages").status_code == 202
    work()
    (dump := tmp_path / "dump.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": CLUSTER}))

    assert table(read(f"{run}/outages")) == DAMAGE
    assert table(json.loads(CliRunner().invoke(main, ["outages", str(dump), "-o", "json"]).stdout)) == DAMAGE
    assert "falls short" in CliRunner().invoke(main, ["outages", str(dump)]).stdout


def test_runs_that_only_fill_in_a_page_do_not_become_the_snapshots_latest(run_with, read, create):
    run = run_with({"drain": {"name": "a1"}})
    create(f"{run}/baseline")
    create(f"{run}/outages")

    assert read("runs")["count"] > 2
    assert read(f"snapshots/{read(run)['snapshot']}")["latest_run"] == read(run)["id"]


def test_each_loss_comes_after_the_steps_of_the_run(run_with, read, create, work):
    run = run_with({"drain": {"selector": "spare"}})
    create(f"{run}/outages")
    work()

    found = table(read(f"{run}/outages"))
    assert list(found) == ["a", "b", "c", "d"]
    assert found["a"] == ("falls_short", 1, 1, 1, 0, 0, [])


def test_a_label_that_cannot_be_tried_starts_no_run(run_with, read, create, monkeypatch):
    run = run_with()
    monkeypatch.setattr("schedviz.analysis.outages.OUTAGES.most", 4)

    for label, cause in {"rack": "no node has", "os": "every node has the same", ZONE: "SCHEDVIZ_MAX_OUTAGES"}.items():
        assert cause in create(f"{run}/outages", label=label).json()["detail"]
    assert read("runs")["count"] == 1


def test_a_descheduler_policy_runs_from_its_text(run_with, read):
    policy = "profiles: [{pluginConfig: [{name: RemoveDuplicates}], plugins: {balance: {enabled: [RemoveDuplicates]}}}]"

    [step] = read(run_with({"deschedule": {"policy": policy}}))["effect"]["steps"]

    assert [(each["strategy"], each["evicted"]) for each in step["strategies"]] == [("RemoveDuplicates", 0)]
    assert step["notes"][0] == "Disruption budgets refuse the eviction of 1 pod: shop/api."
