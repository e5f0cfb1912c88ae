"""The API over real sockets, with real workers, on both set-ups."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.web.dumps import PACKING, SECRET, SMALL_CLUSTER, dump, node, pod


def upload_and_run(api, content):
    """The run is posted at once, as a script would, without waiting for the snapshot."""
    snapshot = api.json("POST", "snapshots/", files={"file": ("dump.json", json.dumps(content))})
    return api.ended(f"runs/{api.json('POST', 'runs/', json={'snapshot': snapshot['id']})['id']}/")


def test_a_dump_goes_from_upload_to_heatmap(api):
    run = upload_and_run(api, SMALL_CLUSTER)
    assert (run["status"], run["summary"]["scheduled"], run["summary"]["unschedulable"]) == ("succeeded", 1, 1)

    (placed,) = api.json("GET", f"runs/{run['id']}/decisions/?outcome=scheduled")["results"]
    assert (placed["pod"], placed["node"]) == ("shop/web", "large")

    contest = api.json("GET", f"runs/{run['id']}/pods/shop/web/")["contest"]
    assert (contest["winner"], contest["total"], contest["runner_up"]) == ("large", placed["score"], "small")

    groups = api.json("GET", f"runs/{run['id']}/heatmap/")["groups"]
    assert {group["name"]: group["requested"] for group in groups} == {"east": 2, "west": 1}

    assert len(api.json("GET", f"snapshots/{run['snapshot']}/download/")["items"]) == 5
    assert api.request("DELETE", f"snapshots/{run['snapshot']}/").status_code == 204


def test_no_secret_reaches_the_data_folder_or_the_logs(api):
    upload_and_run(api, SMALL_CLUSTER)
    files = [path for path in api.installation.folder.rglob("*") if path.is_file()]
    assert files
    assert not [path for path in files if SECRET.encode() in path.read_bytes()]


def test_uploads_at_the_same_time_all_finish(api):
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(upload_and_run, [api] * 12, [SMALL_CLUSTER] * 12))
    assert {run["status"] for run in runs} == {"succeeded"}


def test_a_worker_outlives_its_database_connections(team_server):
    upload_and_run(team_server, SMALL_CLUSTER)
    with psycopg.connect(team_server.installation.environment["DATABASE_URL"]) as database:
        database.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
    assert upload_and_run(team_server, SMALL_CLUSTER)["status"] == "succeeded"


def test_odd_names_in_a_dump_come_back_as_they_were(api):
    name = "<b>\0\N{ROCKET}"
    run = upload_and_run(api, dump(node(name, name, "4"), pod("shop", name, "1"), {"kind": name}))
    (decision,) = api.json("GET", f"runs/{run['id']}/decisions/")["results"]
    assert (decision["pod"], decision["node"]) == (f"shop/{name}", name)
    assert api.json("GET", f"snapshots/{run['snapshot']}/")["inventory"]["skipped"] == {name: 1}


def test_an_error_that_quotes_a_nul_is_stored(api):
    content = json.dumps(dump(node("a\0b", "east", "lots")))
    snapshot = api.json("POST", "snapshots/", files={"file": ("a\0b.json", content)})
    assert "lots" in api.ended(f"snapshots/{snapshot['id']}/")["error"]


@pytest.mark.parametrize(
    ("method", "route", "body", "status"),
    [
        ("POST", "clusters/", {"name": "a\0b"}, 400),
        ("POST", "clusters/", {"name": "x" * 1000}, 400),
        ("POST", "configs/", {"name": "nul", "text": PACKING + "\0"}, 400),
        ("POST", "runs/", {"snapshot": 10**50}, 400),
        ("POST", "session/", {"token": "a\0b"}, 400),
        ("GET", "runs/?snapshot=%00", None, 400),
        ("GET", f"runs/?page={10**30}", None, 404),
        ("GET", f"runs/?page_size={10**30}", None, 200),
        ("GET", "snapshots/%00/", None, 404),
    ],
)
def test_odd_requests_do_not_crash(api, method, route, body, status):
    assert api.request(method, route, json=body).status_code == status
