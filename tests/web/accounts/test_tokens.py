from datetime import timedelta

import pytest
from django.utils import timezone
from knox.models import AuthToken

from schedviz.web.accounts.models import Token
from tests.web.accounts.browsers import Browser, bearing, signed_in


@pytest.fixture
def owner(db):
    return signed_in("viewer")


@pytest.fixture
def made(owner):
    return owner.call("post", "tokens", name="nightly", expires_in_days=30).json()


def begun_with(secret):
    browser = Browser()
    assert browser.call("post", "session", token=secret).status_code == 200
    return browser


def test_a_token_is_shown_once_and_listed_with_its_last_use(owner, made):
    assert [(row["name"], row["last_used_at"]) for row in owner.rows("tokens")] == [("nightly", None)]
    assert bearing(made["secret"]).rows("tokens")[0]["is_current"]
    (row,) = owner.rows("tokens")
    assert row["last_used_at"]
    assert not row["is_current"]
    assert made["secret"] not in str([row, AuthToken.objects.values().get(), Token.objects.values().get()])


@pytest.mark.parametrize("revoker", ["viewer", "admin"])
def test_revoking_ends_the_token_and_the_sessions_begun_with_it(owner, made, revoker):
    browser = begun_with(made["secret"])
    assert signed_in(revoker).call("delete", f"tokens/{made['token']['id']}").status_code == 204
    assert (bearing(made["secret"]).who, browser.who) == (None, None)
    assert owner.who


def test_a_password_sign_in_frees_the_browser_from_its_token(owner, made):
    browser = begun_with(made["secret"])
    browser.sign_in("viewer")
    owner.call("delete", f"tokens/{made['token']['id']}")
    assert browser.who


def test_an_expired_token_stops_working_and_stays_listed(owner, made):
    browser = begun_with(made["secret"])
    Token.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert (bearing(made["secret"]).who, browser.who) == (None, None)
    assert Browser().call("post", "session", token=made["secret"]).status_code == 401
    assert owner.rows("tokens")[0]["has_expired"]


def test_a_token_cannot_make_one_that_expires_later(owner, made):
    for client in (bearing(made["secret"]), begun_with(made["secret"])):
        assert client.call("post", "tokens", name="heir").json()["token"]["expires_at"] == made["token"]["expires_at"]
    assert owner.call("post", "tokens", name="lasting").json()["token"]["expires_at"] is None


def test_only_an_admin_reaches_the_tokens_of_others(boss, made):
    approver = signed_in("approver")
    assert approver.rows("tokens") == boss.rows("tokens") == []
    assert approver.call("get", "tokens", everyone=True).status_code == 403
    assert approver.call("delete", f"tokens/{made['token']['id']}").status_code == 404
    assert [row["owner"] for row in boss.rows("tokens", everyone=True, search="view")] == ["viewer"]
