import pytest

from schedviz.web.runs.models import Run
from tests.web.dumps import PACKING, SECRET


def node_of_web(read, run):
    return read(f"runs/{run}/pods/shop/web")["node"]


def test_a_new_run_is_queued_and_has_no_results(create, viewer, snapshot):
    reply = create("runs", snapshot=snapshot)
    assert reply.status_code == 202
    assert reply.json().items() >= {"status": "queued", "mode": "pending", "summary": None, "config_name": None}.items()
    assert viewer.get(f"/api/v1/runs/{reply.json()['id']}/decisions/").status_code == 409


def test_a_finished_run_has_its_summary(read, run):
    finished = read(f"runs/{run}")
    assert (
        finished["summary"].items() >= {"nodes": 2, "pods": 3, "scheduled": 1, "unschedulable": 1, "bound": 1}.items()
    )
    assert finished["metrics"]["unschedulable"] == 1
    assert finished["kubernetes_version"].startswith("1.")
    assert finished["engine_version"]


def test_the_options_are_kept(create, work, read, snapshot):
    options = {
        "mode": "replay",
        "seed": 7,
        "ties": "name",
        "profile": "default-scheduler",
        "kubernetes_version": "1.34",
    }
    run = create("runs", snapshot=snapshot, **options).json()["id"]
    work()
    assert read(f"runs/{run}").items() >= {**options, "status": "succeeded"}.items()


def test_a_config_changes_the_placement(create, work, read, snapshot, run):
    config = create("configs", name="packing", text=PACKING).json()["id"]
    packed = create("runs", snapshot=snapshot, config=config).json()["id"]
    work()
    assert (node_of_web(read, run), node_of_web(read, packed)) == ("large", "small")


def test_the_clusters_config_is_the_default(create, upload):
    config = create("configs", name="packing", text=PACKING).json()["id"]
    snapshot = upload(cluster=create("clusters", name="prod", config=config).json()["id"]).json()["id"]
    assert create("runs", snapshot=snapshot).json()["config"] == config


def test_a_run_waits_for_its_snapshot(create, upload, work, read):
    run = create("runs", snapshot=upload().json()["id"]).json()["id"]
    work()
    assert read(f"runs/{run}")["status"] == "succeeded"


def test_a_waiting_run_fails_with_its_snapshot(create, upload, work, read):
    run = create("runs", snapshot=upload(b"{").json()["id"]).json()["id"]
    work()
    assert read(f"runs/{run}")["error"].startswith("The snapshot could not be read: dump-0.json")


def test_a_failed_snapshot_gets_400(create, upload, work):
    snapshot = upload(b"{").json()["id"]
    work()
    assert create("runs", snapshot=snapshot).status_code == 400


@pytest.mark.parametrize(
    ("field", "value", "named"),
    [
        ("mode", "fast", "mode"),
        ("seed", 10**30, "seed"),
        ("kubernetes_version", "latest", "latest"),
        ("scenario", [{"drain": {}}], "drain"),
        ("scenario", {"addNodes": {"like": "large"}}, "list of steps"),
        ("scenario", "- addNode: {like: large}", "did you mean `addNodes`"),
        ("scenario", "- [", "scenario"),
        ("scenario", False, "list of steps"),
        ("config", 5, "config"),
    ],
)
def test_a_bad_option_gets_400_and_starts_nothing(create, read, snapshot, field, value, named):
    reply = create("runs", snapshot=snapshot, **{field: value})
    assert reply.status_code == 400
    assert named in reply.text
    assert read("runs")["count"] == 0


def test_a_profile_that_the_dump_lacks_fails_the_run(create, read, work, snapshot):
    run = create("runs", snapshot=snapshot, profile="nobody").json()["id"]
    work()
    assert "no profile 'nobody'" in read(f"runs/{run}")["error"]


def test_an_empty_scenario_is_accepted(create, snapshot):
    assert create("runs", snapshot=snapshot, scenario=[]).status_code == 202


@pytest.mark.parametrize(
    "scenario", [[{"addNodes": {"like": "large", "count": 2}}], "- addNodes: {like: large, count: 2}"]
)
def test_a_scenario_shapes_the_run_and_its_explanations(create, work, read, snapshot, scenario):
    run = create("runs", snapshot=snapshot, scenario=scenario).json()["id"]
    work()
    finished = read(f"runs/{run}")
    assert (finished["scenario"], finished["summary"]["nodes"]) == ([{"addNodes": {"like": "large", "count": 2}}], 4)
    assert "large-added-2" in [each["name"] for each in read(f"runs/{run}/pods/ml/train")["nodes"]]


def test_env_in_a_patch_is_not_kept(create, snapshot):
    container = {"name": "main", "env": [{"name": "PASSWORD", "value": SECRET}]}
    patch = {"kind": "Pod", "namespace": "ml", "name": "train", "merge": {"spec": {"containers": [container]}}}
    reply = create("runs", snapshot=snapshot, scenario=[{"patch": patch}])
    stored = bytes(Run.objects.get().scenario_json).decode()
    assert "main" in stored
    assert SECRET not in stored + reply.text


def test_a_step_that_names_nothing_in_the_snapshot_fails_the_run(create, work, read, snapshot):
    run = create("runs", snapshot=snapshot, scenario=[{"addNodes": {"like": "nobody", "count": 1}}]).json()["id"]
    work()
    assert "nobody" in read(f"runs/{run}")["error"]


def test_runs_are_filtered_by_snapshot(upload, read, snapshot, run):
    upload(run="true")
    assert read("runs")["count"] == 2
    assert [each["id"] for each in read("runs", snapshot=snapshot)["results"]] == [run]


@pytest.mark.parametrize(("size", "shown", "has_next"), [(1, 1, True), (2, 2, False), (3, 2, False)])
def test_the_count_is_of_all_pages_however_full_the_first_is(create, read, snapshot, run, size, shown, has_next):
    create("runs", snapshot=snapshot)
    page = read("runs", page_size=size)
    assert (page["count"], len(page["results"]), bool(page["next"])) == (2, shown, has_next)
