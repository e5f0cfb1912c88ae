import pytest
from rest_framework.exceptions import PermissionDenied

from schedviz.cluster.messages import InputError
from schedviz.web.accounts.lookalikes import look_alike
from schedviz.web.accounts.models import User
from schedviz.web.accounts.people import update_person
from schedviz.web.accounts.services import ensure_admin, ensure_user
from tests.web.accounts.browsers import Browser, person, script_of, signed_in


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("approver", "Approver"),
        ("approver", "\N{CYRILLIC SMALL LETTER A}pprover"),
        ("approver", "appr\N{GREEK SMALL LETTER OMICRON}ver"),
        ("approver", "\N{FULLWIDTH LATIN SMALL LETTER A}pprover"),
        ("approver", "approver\N{HANGUL FILLER}"),
        ("approver", "APPR0VER"),
        ("admin", "adrnin"),
        ("ADMIN", "admin"),
        ("lead", "Iead"),
        ("lead", "1ead"),
        ("Boss", "\N{CYRILLIC CAPITAL LETTER VE}oss"),
        ("\N{CYRILLIC CAPITAL LETTER VE}", "\N{CYRILLIC SMALL LETTER VE}"),
        ("größe", "GRÖSSE"),
    ],
)
def test_names_that_look_alike(one, other):
    assert look_alike(one, other)
    assert look_alike(other, one)


@pytest.mark.parametrize(("one", "other"), [("ops1", "ops2"), ("fail", "fall"), ("审批", "作者"), ("cafe", "café")])
def test_names_that_differ(one, other):
    assert not look_alike(one, other)


def test_no_way_in_gives_a_look_alike_name(invite):
    person("approver")
    invite("pending")
    assert "mistaken for `approver`" in invite("\N{CYRILLIC SMALL LETTER A}pprover").json()["detail"]
    for name in ("APPROVER", "Pending"):
        with pytest.raises(InputError, match="could be mistaken"):
            ensure_user(name=name, role="viewer")


def test_a_new_role_holds_at_once_for_sessions_and_tokens(boss):
    user = person("deputy", "admin")
    clients = [signed_in("deputy"), script_of(user)]
    assert [each.call("get", "people").status_code for each in clients] == [200, 200]
    assert boss.call("patch", f"people/{user.pk}", role="viewer").json()["role"] == "viewer"
    assert [each.call("get", "people").status_code for each in clients] == [403, 403]


def test_deactivation_shuts_every_door_and_old_sessions_stay_ended(boss):
    user = person("author")
    watched, idle, script = signed_in("author"), signed_in("author"), script_of(user)
    boss.call("patch", f"people/{user.pk}", is_active=False)
    assert (watched.who, script.who, Browser().sign_in("author").status_code) == (None, None, 401)

    boss.call("patch", f"people/{user.pk}", is_active=True)
    assert idle.who is None
    assert script.who == signed_in("author").who == ("author", "author")


@pytest.mark.parametrize("change", [{"role": "approver"}, {"is_active": False}])
def test_the_last_active_admin_stays(boss, change):
    own, deputy = (f"people/{user.pk}" for user in (User.objects.get(), person("deputy", "admin")))
    boss.call("patch", deputy, is_active=False)
    assert boss.call("patch", own, **change).status_code == 409
    boss.call("patch", deputy, is_active=True)
    assert boss.call("patch", own, **change).status_code == 200


def test_an_admin_who_was_demoted_during_their_request_changes_nothing(db):
    admin, deputy, viewer = person("admin"), person("deputy", "admin"), person("viewer")
    update_person(actor=admin, user=User.objects.get(name="deputy"), role="viewer")
    with pytest.raises(PermissionDenied):
        update_person(actor=deputy, user=viewer, role="admin")


def test_serve_signs_in_another_admin_once_its_own_is_deactivated(db):
    first = ensure_admin()
    deputy = person("deputy", "admin")
    assert ensure_admin() == first
    update_person(actor=deputy, user=first, is_active=False)
    assert ensure_admin() == deputy


def test_the_list_is_searched_and_holds_no_hash(boss):
    person("viewer")
    (row,) = boss.rows("people", search="VIEW")
    assert (row["name"], row["has_password"], "password" in row) == ("viewer", True, False)


@pytest.mark.parametrize("unknown", ["0", "nobody", "%00", str(10**30)])
def test_an_unknown_person_gets_404(boss, unknown):
    assert boss.call("patch", f"people/{unknown}", role="admin").status_code == 404
