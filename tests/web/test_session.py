from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from schedviz.web.accounts.models import SignInLink, User
from schedviz.web.accounts.services import create_api_token, create_sign_in_link, ensure_user

ROUTE = "/api/v1/session/"


@pytest.fixture
def link_token(stranger):
    link = create_sign_in_link(ensure_user(name="ops", role="author"), base_url="http://testserver")
    return parse_qs(urlsplit(link).fragment)["token"][0]


def sign_in(browser, token):
    return browser.post(ROUTE, {"token": token}, format="json")


def csrf(browser):
    return {"X-CSRFToken": browser.cookies["csrftoken"].value}


def test_a_stranger_gets_401_and_a_csrf_cookie(stranger):
    assert stranger.get(ROUTE).status_code == 401
    assert stranger.cookies["csrftoken"].value


def test_a_link_signs_the_browser_in(stranger, link_token):
    assert sign_in(stranger, link_token).status_code == 200
    assert stranger.get(ROUTE).json() == {"name": "ops", "role": "author"}


def test_a_link_works_once(stranger, link_token):
    sign_in(stranger, link_token)
    stranger.cookies.clear()
    reply = sign_in(stranger, link_token)
    assert reply.status_code == 401
    assert "schedviz user link" in reply.json()["detail"]


def test_a_link_expires(stranger, link_token):
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert sign_in(stranger, link_token).status_code == 401


def test_a_link_of_a_disabled_user_does_not_work(stranger, link_token):
    User.objects.update(is_active=False)
    assert sign_in(stranger, link_token).status_code == 401


def test_only_a_hash_of_the_link_is_stored(link_token):
    assert link_token not in str(SignInLink.objects.values().get())


def test_an_api_token_signs_the_browser_in(stranger):
    token = create_api_token(ensure_user(name="ops", role="viewer"))
    assert sign_in(stranger, token).json() == {"name": "ops", "role": "viewer"}


def test_signing_in_takes_only_json_so_another_sites_form_cannot(stranger, link_token):
    assert stranger.post(ROUTE, {"token": link_token}, format="multipart").status_code == 415


def test_a_browser_needs_the_csrf_header_to_write(stranger, link_token, upload):
    sign_in(stranger, link_token)
    assert upload(client=stranger).status_code == 403
    stranger.credentials(HTTP_X_CSRFTOKEN=stranger.cookies["csrftoken"].value)
    assert upload(client=stranger).status_code == 202


def test_signing_out_ends_the_session(stranger, link_token):
    sign_in(stranger, link_token)
    assert stranger.delete(ROUTE, headers=csrf(stranger)).status_code == 204
    assert stranger.get(ROUTE).status_code == 401


@pytest.mark.parametrize("token", ["wrong", "caf\xe9"])
def test_a_bad_bearer_token_gets_401(stranger, token):
    assert stranger.get(ROUTE, headers={"Authorization": f"Bearer {token}"}).status_code == 401
