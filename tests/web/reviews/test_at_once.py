"""People acting in the same moment, over real sockets, on both databases."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Barrier
from uuid import uuid4

import pytest
import requests

from tests.web.accounts.browsers import PASSWORD, token_in
from tests.web.reviews.cases import TUG_OF_WAR, weighing

ROUNDS = range(2)


@cache
def headers_of(api, name):
    if name == "admin":
        return {"Authorization": f"Bearer {api.token}"}
    link = api.json("POST", "invitations/", json={"name": name, "role": "approver"})["link"]
    form = {"token": token_in(link), "password": PASSWORD}
    cookies = requests.post(f"{api.url}/api/v1/session/invitation/accept/", json=form).cookies
    return {"Cookie": "; ".join(map("=".join, cookies.items())), "X-CSRFToken": cookies["csrftoken"]}


def together(api, *calls):
    """Each call is (user, method, route, body). Gives the statuses."""
    people = [headers_of(api, name) for name, *_ in calls]
    barrier = Barrier(len(calls))

    def send(headers, call):
        _, method, route, body = call
        barrier.wait()
        return requests.request(method, f"{api.url}/api/v1/{route}", json=body, headers=headers).status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(send, people, calls))


def approval(route, name="early-approver"):
    return name, "POST", f"{route}reviews/", {"verdict": "approve"}


def change(route, **body):
    return "admin", "PATCH", route, body


def config(api, weight):
    return api.json("POST", "configs/", json={"name": "near", "text": weighing(weight=weight)})["id"]


def upload(api, **fields):
    return api.json("POST", "snapshots/", data=fields, files={"file": ("dump.json", json.dumps(TUG_OF_WAR))})["id"]


@pytest.fixture
def propose(api):
    """Gives the routes of finished proposals, on one new cluster."""

    def make(count, **terms):
        snapshot = upload(api, cluster=api.json("POST", "clusters/", json={"name": str(uuid4()), **terms})["id"])
        body = {"title": "Near", "snapshots": [snapshot], "seeds": 1}
        made = [api.json("POST", "proposals/", json=body | {"proposed": config(api, 5 + n)}) for n in range(count)]
        routes = [f"proposals/{each['id']}/" for each in made]
        assert {api.ended(route)["status"] for route in routes} == {"succeeded"}
        return routes

    return make


def actions(api, route):
    return [each["action"] for each in api.json("GET", f"{route}events/")["results"]]


def test_two_approvals_and_two_edits_all_count(api, propose):
    for route in propose(len(ROUNDS), approvals_needed=2):
        edits = change(route, title="One"), change(route, title="Two"), change(route, description="Why")
        assert together(api, approval(route), approval(route, "late-approver"), *edits) == [201, 201, 200, 200, 200]
        proposal, events = api.json("GET", route), api.json("GET", f"{route}events/")["results"]
        assert (proposal["state"], proposal["approvals"], proposal["description"]) == ("approved", 2, "Why")
        assert actions(api, route).count("proposal.approved") == 1
        earlier = [each["detail"].get("before", {}).get("title") for each in events]
        assert {proposal["title"], *earlier} == {"Near", "One", "Two", None}


def test_an_approval_never_lands_on_a_revision_that_was_not_seen(api, propose):
    for route in propose(len(ROUNDS)):
        revisions = change(route, proposed=config(api, 50)), change(route, seeds=2)
        approved, *revised = together(api, approval(route), *revisions)
        assert (approved in (201, 409), revised) == (True, [200, 200])
        proposal = api.ended(route)
        assert [proposal[key] for key in ("status", "state", "revision", "seeds")] == ["succeeded", "open", 3, 2]
        assert "to 50." in api.json("GET", f"{route}diff/")["changes"][0]


def test_of_rival_proposals_only_one_is_applied(api, propose):
    routes = propose(3)
    together(api, *map(approval, routes))
    statuses = together(api, *(change(route, state="applied") for route in routes))
    assert sorted(statuses) == [200, 409, 409]
    winner = api.json("GET", routes[statuses.index(200)])
    history = api.json("GET", f"clusters/{winner['cluster']}/history/")["results"]
    assert [each["proposal"] for each in history] == [winner["id"], None]


def test_a_snapshot_is_either_deleted_or_proposed_on(api):
    for _ in ROUNDS:
        snapshot = upload(api)
        body = {"title": "Near", "snapshots": [snapshot], "proposed": "default", "seeds": 1}
        statuses = together(
            api, ("admin", "POST", "proposals/", body), ("admin", "DELETE", f"snapshots/{snapshot}/", None)
        )
        assert statuses in ([202, 409], [400, 204])
