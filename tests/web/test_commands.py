"""schedviz serve, web, worker and user, as processes."""

import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import psutil
import pytest
import requests

from schedviz.demo import demo_dump, scaling
from schedviz.web.datadir import secret_key
from tests.support.programs import wait_for
from tests.support.server import Installation


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path)


@pytest.fixture(scope="module")
def quiet(tmp_path_factory, _migrated):
    """Logs as on a terminal."""
    installation = _migrated.copy_to(tmp_path_factory.mktemp("quiet"))
    installation.environment["SCHEDVIZ_LOG_LEVEL"] = "warning"
    return installation


def fragment(link):
    return dict(parse_qsl(urlsplit(link).fragment))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_demo_link_opens_on_a_finished_run_that_a_restart_reuses(installation):
    with installation.server("serve", "--demo") as server:
        first = fragment(server.printed_link)
        browser = requests.Session()
        browser.post(f"{server.url}/api/v1/session/", json={"token": first["token"]})
        assert browser.get(f"{server.url}/api/v1{first['next']}/").json()["status"] == "succeeded"
    with installation.server("serve", "--demo") as server:
        second = fragment(server.printed_link)
        for role, may_approve in (("author", False), ("approver", True)):
            link, browser = (
                fragment(re.search(rf"{role} +(http\S+)", installation.output("serve"))[1]),
                requests.Session(),
            )
            browser.post(f"{server.url}/api/v1/session/", json={"token": link["token"]})
            proposal = browser.get(f"{server.url}/api/v1{link['next']}/").json()
            assert proposal["allowed"]["approve"] == may_approve
        assert (proposal["state"], proposal["blockers"]) == ("open", ["It needs 1 more approval."])
        metrics = proposal["comparisons"][0]["result"]["metrics"]
        assert (metrics["cost"]["change"], metrics["zone_skew"]["change"]) == ("better", "worse")
        counts = [server.json("GET", f"{each}/")["count"] for each in ("proposals", "clusters", "snapshots", "runs")]
        assert counts == [1, 1, 5, 11]
        assert [each["name"] for each in server.json("GET", "scenarios/")["results"]] == [scaling.NAME]
    assert second["next"] == first["next"]
    assert second["token"] != first["token"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda stop: stop.name)
def test_serve_leaves_no_process_behind(quiet, stop):
    with quiet.server() as server:
        snapshot = server.json("POST", "snapshots/", files={"file": demo_dump()}, data={"run": "true"})
        server.ended(f"snapshots/{snapshot['id']}/")  # So that the signal comes during its run.
        children = psutil.Process(server.process.pid).children(recursive=True)
        printed = quiet.output("serve")
        server.process.send_signal(stop)
        assert server.process.wait() == (-stop if stop == signal.SIGKILL else 0)
        wait_for(lambda: not any(map(is_alive, children)), "the children to stop")
    assert len(children) >= 4
    assert quiet.output("serve") == printed


def test_serve_stops_when_one_half_dies(quiet):
    with quiet.server() as server:
        halves = psutil.Process(server.process.pid).children()
        (worker,) = wait_for(lambda: [half for half in halves if len(half.children()) > 1], "the worker's slots")
        worker.kill()
        assert server.process.wait() == 1
    assert "The worker process stopped" in quiet.output("serve")


def test_a_taken_port_is_named(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = installation.run("serve", "--port", port)
    assert done.returncode == 2
    assert f"127.0.0.1:{port}: Address already in use" in done.stderr


def test_a_mistyped_setting_is_named(tmp_path):
    done = Installation(tmp_path, DATABASE_URL="localhost:5432").run("worker")
    assert done.returncode == 2
    assert "DATABASE_URL must start with postgresql://" in done.stderr


def test_commands_may_start_together_on_a_new_data_folder(installation):
    with ThreadPoolExecutor() as pool:
        tokens = set(pool.map(lambda name: installation.last_line("user", "add", name, "--role", "viewer"), "abc"))
    assert len(tokens) == 3


def test_the_secret_key_is_made_once_and_is_private(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        assert len(set(pool.map(secret_key, [tmp_path] * 16))) == 1
    assert [(path.name, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [("secret_key", 0o600)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "admin", "--role", "viewer"], "with the role admin"),
        (["add", "two words", "--role", "viewer"], "only letters"),
        (["link", "nobody"], "no user named 'nobody'"),
    ],
)
def test_user_commands_say_why_they_refuse(server, arguments, cause):
    done = server.installation.run("user", *arguments)
    assert done.returncode == 2
    assert cause in done.stderr
