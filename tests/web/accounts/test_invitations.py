from datetime import timedelta

import pytest
from django.utils import timezone

from schedviz.web.accounts.models import Invitation, User
from tests.web.accounts.browsers import OTHER_PASSWORD, PASSWORD, Browser, person, signed_in, token_in


def test_an_invited_person_gets_the_role_and_chooses_a_password(invite):
    link = invite("newcomer", "approver").json()["link"]
    browser = Browser()
    offer = browser.call("post", "session/invitation", token=token_in(link)).json()
    assert (offer["name"], offer["role"], offer["created_by"]) == ("newcomer", "approver", "admin")

    browser.call("post", "session/invitation/accept", token=token_in(link), password=PASSWORD, role="admin")
    assert browser.who == signed_in("newcomer").who == ("newcomer", "approver")


def test_a_link_is_built_from_the_setting_and_never_from_the_host_header(invite, settings):
    assert invite("one").json()["link"].startswith("/invitation#token=")
    settings.PUBLIC_URL = "https://schedviz.example"
    assert invite("two").json()["link"].startswith("https://schedviz.example/invitation#token=")


def test_only_a_hash_is_kept(boss, invite):
    token = token_in(invite("newcomer").json()["link"])
    assert token not in str([Invitation.objects.values().get(), boss.rows("invitations")])


def test_a_link_works_once(invite):
    link = invite("newcomer").json()["link"]
    assert [Browser().accept(link, each).status_code for each in (PASSWORD, OTHER_PASSWORD)] == [200, 404]
    assert signed_in("newcomer").who


def test_an_expired_link_fails_and_frees_its_name(boss, invite):
    link = invite("newcomer", expires_in_days=1).json()["link"]
    assert invite("newcomer").status_code == 400
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Browser().accept(link).status_code == 404
    assert boss.rows("invitations") == []
    assert invite("newcomer").status_code == 201


def test_a_revoked_link_fails(boss, invite):
    made = invite("newcomer").json()
    assert boss.call("delete", f"invitations/{made['invitation']['id']}").status_code == 204
    assert Browser().accept(made["link"]).status_code == 404


@pytest.mark.parametrize(
    ("password", "cause"),
    [
        ("too short", "too short"),
        ("password1234", "too common"),
        ("839205718364", "numeric"),
        ("newcomer-2030", "name"),
    ],
)
def test_a_weak_password_is_refused_and_the_link_still_works(invite, password, cause):
    link = invite("newcomer").json()["link"]
    assert cause in " ".join(Browser().accept(link, password).json()["password"])
    assert Browser().accept(link).status_code == 200


@pytest.mark.parametrize("change", [{"role": "approver"}, {"is_active": False}])
def test_the_links_of_someone_who_is_no_longer_an_admin_fail(boss, change):
    link = signed_in("deputy", "admin").call("post", "invitations", name="back-door", role="admin").json()["link"]
    boss.call("patch", f"people/{User.objects.get(name='deputy').pk}", **change)
    assert Browser().accept(link).status_code == 404


def test_a_reset_link_replaces_the_password_and_ends_sessions(boss):
    route = f"people/{person('author').pk}/password-reset"
    earlier, link = (boss.call("post", route).json()["link"] for _ in range(2))
    old_session = signed_in("author")

    assert Browser().accept(earlier, OTHER_PASSWORD).status_code == 404
    assert Browser().accept(link, OTHER_PASSWORD).json() == {"name": "author", "role": "author"}
    assert old_session.who is None
    assert [Browser().sign_in("author", each).status_code for each in (PASSWORD, OTHER_PASSWORD)] == [401, 200]


def test_a_reset_link_does_not_let_a_deactivated_person_in(boss):
    route = f"people/{person('author').pk}"
    link = boss.call("post", f"{route}/password-reset").json()["link"]
    boss.call("patch", route, is_active=False)
    assert Browser().accept(link).status_code == 404
    assert boss.call("post", f"{route}/password-reset").status_code == 409


@pytest.mark.parametrize(
    "fault",
    [{"name": "two words"}, {"name": "a\0"}, {"name": "\u3164"}, {"name": []}, {"role": "root"}, {"role": {}}]
    + [{"expires_in_days": days} for days in (0, 10**30, 1.5)],
    ids=str,
)
def test_bad_input_gets_400(invite, fault):
    assert invite(**{"name": "newcomer"} | fault).status_code == 400
