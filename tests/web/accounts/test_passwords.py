from datetime import timedelta

import pytest
from django.db.models import F

from schedviz.web.accounts.addresses import client_network
from schedviz.web.accounts.guesses import PER_ADDRESS, PER_NAME, WINDOW
from schedviz.web.accounts.models import Guess
from schedviz.web.accounts.services import create_sign_in_link, ensure_user
from tests.web.accounts.browsers import OTHER_PASSWORD, PASSWORD, Browser, person, script_of, signed_in, token_in

pytestmark = pytest.mark.django_db


def guess(name, forwarded_for="", address="192.0.2.1", password="wrong"):
    return Browser(REMOTE_ADDR=address).sign_in(name, password, {"X-Forwarded-For": forwarded_for})


def test_the_name_is_taken_in_any_case_and_the_password_as_it_is():
    person("Öps", "author")
    assert Browser().sign_in("öPS").json() == {"name": "Öps", "role": "author"}
    assert Browser().sign_in("Öps", f"{PASSWORD} ").status_code == 401


@pytest.mark.parametrize("body", [{}, {"name": "a"}, {"name": "a", "password": "b", "token": "c"}, {"token": []}])
def test_an_incomplete_form_gets_400(body):
    assert Browser().call("post", "session", **body).status_code == 400


def test_no_reply_tells_whether_a_name_exists():
    person("author")
    ensure_user(name="no-password", role="viewer")
    seen = [
        [(reply.status_code, reply.json()) for reply in (guess(name, address=address) for _ in range(PER_NAME + 1))]
        for name, address in [("author", "192.0.2.1"), ("no-password", "192.0.2.2"), ("nobody", "192.0.2.3")]
    ]
    assert seen[0] == seen[1] == seen[2]
    assert [status for status, _ in seen[0]] == [401] * PER_NAME + [429]


def test_a_name_is_limited_from_every_address_until_the_window_passes():
    person("author")
    for number in range(PER_NAME):
        guess("AUTHOR", address=f"192.0.2.{number}")
    Guess.objects.update(at=F("at") - (WINDOW - timedelta(seconds=100)))
    refused = Browser().sign_in("author")
    assert refused.status_code == 429
    assert 0 < int(refused.headers["Retry-After"]) <= 100

    Guess.objects.update(at=F("at") - timedelta(seconds=100))
    assert Browser().sign_in("author").status_code == 200


def test_right_passwords_do_not_count_and_do_not_wipe_wrong_ones():
    person("author")
    for _ in range(PER_NAME):
        assert (Browser().sign_in("author").status_code, guess("author").status_code) == (200, 401)
    assert guess("author").status_code == 429


def test_an_address_is_limited_whatever_it_claims_to_forward():
    statuses = [guess(f"name-{number}", f"198.51.100.{number}").status_code for number in range(PER_ADDRESS + 1)]
    assert statuses == [401] * PER_ADDRESS + [429]
    assert guess("another", address="192.0.2.2").status_code == 401


@pytest.mark.parametrize("proxies", [None, 1])
def test_behind_a_proxy_one_client_does_not_lock_out_the_rest(settings, proxies):
    settings.PUBLIC_URL, settings.PROXY_COUNT = "http://testserver", proxies
    person("author")
    replies = [guess(f"name-{number}", f"203.0.113.{number}, 198.51.100.1") for number in range(PER_ADDRESS + 1)]
    assert replies[-1].status_code == (429 if proxies else 401)
    assert guess("author", "198.51.100.2", password=PASSWORD).status_code == 200


def test_strangers_cannot_lock_someone_out_of_their_own_browser():
    own, colleagues = signed_in("author"), signed_in("viewer")
    for number in range(PER_ADDRESS):
        Browser().sign_in("author" if number < PER_NAME else f"name-{number}", "wrong")
    assert colleagues.sign_in("author").status_code == 429
    assert own.sign_in("author").status_code == 200
    assert [own.sign_in("author", "wrong").status_code for _ in range(PER_NAME + 1)] == [401] * PER_NAME + [429]


@pytest.mark.parametrize(
    ("proxies", "forwarded_for", "network"),
    [
        (0, "198.51.100.1", "192.0.2.1"),
        (1, "203.0.113.9, 198.51.100.1:4711", "198.51.100.1"),
        (2, "203.0.113.9, 198.51.100.1, 192.0.2.7", "198.51.100.1"),
        (1, "[2001:db8::1:2:3:4]:4711", "2001:db8::/64"),
        (1, "::ffff:198.51.100.1", "198.51.100.1"),
        (1, "unknown", "192.0.2.1"),
        (3, "", "192.0.2.1"),
    ],
)
def test_the_clients_address(rf, settings, proxies, forwarded_for, network):
    settings.PROXY_COUNT = proxies
    assert client_network(rf.get("/", REMOTE_ADDR="192.0.2.1", HTTP_X_FORWARDED_FOR=forwarded_for)) == network


def test_changing_the_password_ends_only_the_other_sessions():
    here, elsewhere = signed_in("viewer"), signed_in("viewer")
    assert here.call("post", "account/password", current=PASSWORD, password=OTHER_PASSWORD).status_code == 204
    assert (here.who, elsewhere.who) == (("viewer", "viewer"), None)
    assert Browser().sign_in("viewer", OTHER_PASSWORD).status_code == 200


def test_guesses_at_the_current_password_are_limited_too():
    browser = signed_in("viewer")
    replies = [browser.call("post", "account/password", password=OTHER_PASSWORD) for _ in range(PER_NAME + 1)]
    assert [reply.status_code for reply in replies] == [400] * PER_NAME + [429]


def test_a_link_can_set_a_first_password_but_a_token_cannot():
    user = ensure_user(name="ci", role="author")
    assert script_of(user).call("post", "account/password", password=PASSWORD).status_code == 403
    browser = Browser()
    browser.call("post", "session", token=token_in(create_sign_in_link(user, base_url="")))
    assert browser.call("post", "account/password", password=PASSWORD).status_code == 204
    assert signed_in("ci").who
