import json

import pytest
from rest_framework.test import APIClient

from schedviz.analysis.comparison import pool
from schedviz.engine.config import read_config
from schedviz.web.accounts.services import create_api_token, ensure_user
from schedviz.web.audit.services import events_about
from schedviz.web.clusters.models import UPSTREAM_DEFAULTS
from schedviz.web.jobs.services import claim
from schedviz.web.searches.models import Search
from schedviz.web.searches.services import MOST_UNFINISHED
from tests.analysis.tuning.searching import SPREAD_OUT
from tests.builders import node
from tests.support.programs import wait_for
from tests.web.dumps import PACKING, dump

FEWEST_NODES = {"metric": "nodes_used", "direction": "minimize", "budget": 10}


@pytest.fixture
def start(upload, create):
    """Starts a search of a snapshot that is not parsed yet."""

    def post(snapshot=None, **fields):
        return create("searches", snapshot=snapshot or upload(dump(*SPREAD_OUT)).json()["id"], **FEWEST_NODES | fields)

    return post


def client_of(name, role):
    return APIClient(headers={"Authorization": f"Bearer {create_api_token(ensure_user(name=name, role=role))}"})


def test_the_winner_is_stored_and_can_be_proposed(start, work, read, create, author):
    started = start(requirements=["unschedulable<=base"])
    assert (started.status_code, started.json()["status"], started.json()["trials"]) == (202, "queued", [])
    work()

    search = read(f"searches/{started.json()['id']}")
    trial = f"searches/{search['id']}/trials/{search['result']['winner']}"
    assert (search["status"], search["progress"], search["base"]) == ("succeeded", 1, str(UPSTREAM_DEFAULTS))
    assert search["comparison"]["metrics"]["nodes_used"]["proposed"] == 1
    assert read(f"configs/{search['winner']}")["text"] == read(trial)["text"]
    assert "MostAllocated" in read(trial)["diff"]
    assert author.post(f"/api/v1/{trial}/config/").json()["id"] == search["winner"]
    assert [each.action for each in events_about(Search.objects.get())] == ["search.finished", "search.started"]

    proposal = create("proposals", title="Pack", proposed=search["winner"], snapshots=[search["snapshot"]], seeds=2)
    work()
    (judged,) = read(f"proposals/{proposal.json()['id']}")["comparisons"]
    assert judged["result"]["metrics"] == search["comparison"]["metrics"]


def test_it_starts_from_its_clusters_configuration_requirements_and_prices(start, upload, create, work, read):
    base = create("configs", name="packing", text=PACKING).json()["id"]
    terms = {"name": "prod", "config": base, "requirements": ["preempted<1"], "prices": {"big": 3}}
    cluster = client_of("admin", "admin").post("/api/v1/clusters/", terms, format="json").json()["id"]
    nodes = [node(each, cpu=8, memory="32Gi", labels={"node.kubernetes.io/instance-type": "big"}) for each in "ab"]
    snapshot = upload(dump(*nodes, *SPREAD_OUT[-2:]), cluster=cluster).json()["id"]

    started = start(snapshot, metric="cost", requirements=["unschedulable<=base"]).json()
    work()

    search, options = read(f"searches/{started['id']}"), read("searches/options", snapshot=snapshot)
    assert (search["base"], search["requirements"]) == (base, ["preempted<1", "unschedulable<=base"])
    assert (search["result"]["base_value"], search["result"]["value"]) == (6, 3)
    assert (options["base_name"], options["requirements"]) == ("packing", ["preempted<1"])


def test_with_no_gain_the_winner_is_the_base(start, work, read):
    start(metric="unschedulable")
    work()

    (search,) = read("searches")["results"]
    assert (search["result"]["finding"], search["winner"]) == ("no_gain", search["base"])


def test_trials_show_while_it_runs_and_stay_when_it_is_cancelled(start, work, read, author, viewer, monkeypatch):
    route, replay, replays = f"searches/{start(budget=1000).json()['id']}", pool.replay, []

    def cancel_midway(subject, config, seed, progress):
        replays.append(seed)
        if len(replays) == 14:
            wait_for(lambda: len(read(route)["trials"]) > 1, "trials")
            assert author.post(f"/api/v1/{route}/cancel/").json()["status"] == "cancelled"
        return replay(subject, config, seed, progress)

    monkeypatch.setattr(pool, "replay", cancel_midway)
    work()

    search = read(route)
    assert (search["status"], search["result"], search["winner"], len(search["trials"])) == ("cancelled", None, None, 5)
    assert len(replays) < 800
    assert read_config(read(f"{route}/trials/1")["text"], "").profiles != read_config(PACKING, "").profiles
    assert viewer.get(f"/api/v1/{route}/trials/5/").status_code == 404


def test_only_its_author_or_an_admin_cancels_it(start, work, read):
    route = f"/api/v1/searches/{start().json()['id']}/"
    other, admin = client_of("approver", "approver"), client_of("admin", "admin")

    assert [each.get(route).json()["can_cancel"] for each in (other, admin)] == [False, True]
    assert [each.post(f"{route}cancel/").status_code for each in (other, admin, admin)] == [403, 200, 409]
    work()
    assert (Search.objects.get().status, Search.objects.get().trials) == ("cancelled", [])
    assert events_about(Search.objects.get())[0].actor_name == "admin"


def test_searches_run_one_at_a_time_and_in_order(start, snapshot, work, author):
    first, second = (start(snapshot, metric="preempted").json()["id"] for _ in range(2))
    assert not claim(Search, second)
    assert claim(Search, first)

    work()
    assert Search.objects.get(id=second).status == "queued"
    author.post(f"/api/v1/searches/{first}/cancel/")
    work()
    assert Search.objects.get(id=second).status == "succeeded"


def test_one_person_cannot_fill_the_queue(start, snapshot):
    assert [start(snapshot).status_code for _ in range(MOST_UNFINISHED + 1)] == [202] * MOST_UNFINISHED + [409]


def test_it_fails_with_the_cause_that_only_the_snapshot_shows(start, upload, work, read):
    unreadable, unpriced = start(upload(b"{").json()["id"]).json(), start(metric="cost").json()
    work()

    assert "The snapshot could not be read" in read(f"searches/{unreadable['id']}")["error"]
    assert "every node has a price" in read(f"searches/{unpriced['id']}")["error"]
    assert [each["id"] for each in read("searches", snapshot=unpriced["snapshot"])["results"]] == [unpriced["id"]]


def test_bad_requests_are_refused_with_the_cause(start, snapshot):
    for fields, message in [
        ({"budget": 1001}, "from 10 to 1,000 runs"),
        ({"budget": 9}, "from 10 to 1,000 runs"),
        ({"seeds": 20}, "leaves too little"),
        ({"metric": "luck"}, "not a valid choice"),
        ({"requirements": ["nodes_used"]}, "is not a requirement"),
        ({"allow_plugins": ["Nothing"]}, "is not a score plugin"),
        ({"allow_plugins": ["\0"]}, "Null characters"),
        ({"tune_profile": "other"}, "no profile 'other'"),
        ({"kubernetes_version": "one"}, "one"),
    ]:
        reply = start(snapshot, **fields)
        assert (reply.status_code, message in reply.content.decode()) == (400, True), reply.content
    assert not Search.objects.exists()


def test_a_real_worker_runs_one_and_lets_go_of_a_cancelled_one(api):
    snapshot = api.json("POST", "snapshots/", files={"file": ("dump.json", json.dumps(dump(*SPREAD_OUT)))})["id"]
    long, short = (
        api.json("POST", "searches/", json=FEWEST_NODES | {"snapshot": snapshot, "budget": each}) for each in (1000, 10)
    )
    wait_for(lambda: api.json("GET", f"searches/{long['id']}/")["trials"], "trials")

    assert api.json("POST", f"searches/{long['id']}/cancel/")["status"] == "cancelled"
    assert api.ended(f"searches/{short['id']}/")["result"]["value"] == 1
