import json

from schedviz.cluster.limits import INPUT_BYTES
from schedviz.web.runs.models import RunChunk
from schedviz.web.snapshots.models import Snapshot, SnapshotChunk
from tests.web.dumps import PACKING, SECRET, dump, node, pod


def test_the_request_only_queues_the_upload(upload):
    reply = upload()
    assert reply.status_code == 202
    assert reply.json().items() >= {"name": "dump-0.json", "status": "queued", "inventory": None}.items()


def test_a_parsed_snapshot_says_what_it_holds(read, snapshot):
    parsed = read(f"snapshots/{snapshot}")
    assert (parsed["status"], parsed["progress"], parsed["latest_run"]) == ("succeeded", 1, None)
    counts = {"nodes": 2, "running_pods": 1, "pending_pods": 2, "skipped": {"Secret": 1}}
    assert parsed["inventory"].items() >= counts.items()


def test_several_files_make_one_snapshot(upload, work, read):
    snapshot = upload(dump(node("a", "east", "4")), dump(pod("shop", "web", "1")), name="prod").json()["id"]
    work()
    parsed = read(f"snapshots/{snapshot}")
    assert (parsed["name"], parsed["inventory"]["nodes"], parsed["inventory"]["pending_pods"]) == ("prod", 1, 1)


def test_a_bad_file_fails_with_its_name_and_stores_nothing(upload, work, read):
    snapshot = upload(dump(node("a", "east", "4")), b'{"items": [').json()["id"]
    work()
    failed = read(f"snapshots/{snapshot}")
    assert failed["status"] == "failed"
    assert "dump-1.json" in failed["error"]
    assert not SnapshotChunk.objects.exists()


def test_an_upload_without_a_file_gets_400(author):
    reply = author.post("/api/v1/snapshots/", {"name": "empty"})
    assert (reply.status_code, *reply.json()) == (400, "file")


def test_an_upload_past_the_limit_is_refused_by_its_header(author):
    reply = author.post("/api/v1/snapshots/", {"name": "big"}, CONTENT_LENGTH=str(INPUT_BYTES.most + 1))
    assert reply.status_code == 413
    assert "2,048 MiB" in reply.json()["detail"]


def test_run_true_leads_to_a_finished_run(upload, create, work, read):
    config = create("configs", name="packing", text=PACKING).json()["id"]
    snapshot = upload(run="true", config=config).json()["id"]
    assert read(f"snapshots/{snapshot}")["latest_run"] is None
    work()
    run = read(f"runs/{read(f'snapshots/{snapshot}')['latest_run']}")
    assert (run["status"], run["config_name"]) == ("succeeded", "packing")


def test_a_config_without_a_run_is_refused(upload, create):
    config = create("configs", name="packing", text=PACKING).json()["id"]
    assert upload(config=config).status_code == 400


def test_latest_run_is_the_newest(create, read, snapshot, run):
    newest = create("runs", snapshot=snapshot).json()["id"]
    assert read("snapshots")["results"][0]["latest_run"] == newest


def test_the_download_has_the_objects_and_no_secret(viewer, snapshot):
    content = viewer.get(f"/api/v1/snapshots/{snapshot}/download/").getvalue().decode()
    assert {item["metadata"]["name"] for item in json.loads(content)["items"]} == {
        "small",
        "large",
        "db",
        "web",
        "train",
    }
    assert SECRET not in content


def test_there_is_no_download_before_parsing(upload, viewer):
    assert viewer.get(f"/api/v1/snapshots/{upload().json()['id']}/download/").status_code == 409


def test_a_format_from_the_future_is_refused(viewer, snapshot):
    Snapshot.objects.update(format_version=99)
    assert "newer schedviz" in viewer.get(f"/api/v1/snapshots/{snapshot}/download/").json()["detail"]


def test_deleting_a_snapshot_deletes_its_runs(author, snapshot, run):
    assert author.delete(f"/api/v1/snapshots/{snapshot}/").status_code == 204
    assert author.get(f"/api/v1/runs/{run}/").status_code == 404
    assert not SnapshotChunk.objects.exists()
    assert not RunChunk.objects.exists()
