"""Requests that race, against two web processes on each database."""

import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import psycopg
import pytest
import requests

from schedviz.web.accounts.guesses import PER_NAME
from tests.support.server import Installation
from tests.support.services import postgresql
from tests.web.accounts.browsers import PASSWORD, token_in


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def web(request, tmp_path_factory):
    with postgresql() if request.param == "postgresql" else nullcontext("") as url:
        installation = Installation(tmp_path_factory.mktemp("web"), DATABASE_URL=url, WEB_CONCURRENCY="2")
        with installation.server("web") as server:
            yield server


def at_once(send, arguments):
    with ThreadPoolExecutor(len(arguments)) as pool:
        return [reply.status_code for reply in pool.map(send, arguments)]


def test_guesses_do_not_slip_past_the_limit(web):
    def guess(number):
        return requests.post(f"{web.url}/api/v1/session/", json={"name": "admin", "password": f"guess-{number}"})

    assert Counter(at_once(guess, range(PER_NAME + 14))) == {401: PER_NAME, 429: 14}


def test_look_alikes_are_not_both_invited(web):
    def invite(name):
        return web.request("POST", "invitations/", json={"name": name, "role": "viewer"})

    assert Counter(at_once(invite, ["lead", "Lead", "LEAD", "1ead", "leaD", "lEad"])) == {201: 1, 400: 5}


def test_a_link_is_used_once_and_two_admins_cannot_remove_each_other(web):
    link = web.json("POST", "invitations/", json={"name": "deputy", "role": "admin"})["link"]
    browsers = [requests.Session(), requests.Session()]
    form = {"token": token_in(link), "password": PASSWORD}
    statuses = at_once(lambda each: each.post(f"{web.url}/api/v1/session/invitation/accept/", json=form), browsers)
    assert sorted(statuses) == [200, 404]

    deputy, admin = browsers[statuses.index(200)], browsers[statuses.index(404)]
    deputy.headers["X-CSRFToken"] = deputy.cookies["csrftoken"]
    admin.headers["Authorization"] = f"Bearer {web.token}"
    address = {row["name"]: f"{web.url}/api/v1/people/{row['id']}/" for row in web.json("GET", "people/")["results"]}
    duel = [(admin, address["deputy"]), (deputy, address["admin"])]
    for _ in range(10):
        statuses = at_once(lambda side: side[0].patch(side[1], json={"role": "viewer"}), duel)
        assert sorted(statuses) == [200, 403]
        winner, loser = duel[statuses.index(200)]
        assert winner.patch(loser, json={"role": "admin"}).ok


def test_the_record_refuses_changes_from_outside_too(web):
    changes = ["UPDATE audit_event SET action = 'other'", "DELETE FROM audit_event"]
    if url := web.installation.environment["DATABASE_URL"]:
        database = psycopg.connect(url, autocommit=True)
        changes.append("TRUNCATE audit_event")
    else:
        database = sqlite3.connect(web.installation.data_dir / "schedviz.sqlite3", isolation_level=None)
    with closing(database):
        for statement in changes:
            with pytest.raises((psycopg.IntegrityError, sqlite3.IntegrityError), match="append-only"):
                database.execute(statement)
