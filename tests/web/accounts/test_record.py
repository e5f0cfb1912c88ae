import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from schedviz.web.accounts.guesses import PER_NAME
from schedviz.web.accounts.models import Guess, User
from schedviz.web.audit.models import Event
from schedviz.web.audit.services import events_about, record
from schedviz.web.clusters.models import Cluster
from tests.web.accounts.browsers import OTHER_PASSWORD, PASSWORD, Browser, person, signed_in, token_in


def assert_append_only():
    before = list(Event.objects.values())
    assert before
    for statement in (
        "UPDATE audit_event SET action = 'other'",
        "DELETE FROM audit_event",
        "INSERT OR REPLACE INTO audit_event SELECT * FROM audit_event",
    ):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    assert list(Event.objects.values()) == before


def test_the_database_refuses_changes_also_after_a_rebuild_and_a_flush(transactional_db):
    person("admin")
    assert_append_only()
    with connection.schema_editor() as editor:
        editor._remake_table(Event)  # What most changes of a field do on SQLite.
    call_command("migrate", verbosity=0)
    assert_append_only()
    call_command("flush", interactive=False, verbosity=0)
    assert not Event.objects.exists()
    person("admin")
    assert_append_only()


def test_an_event_outlives_its_actor_and_subject(db):
    author, cluster = person("author"), Cluster.objects.create(name="prod")
    record(author, "cluster.changed", cluster, approvals_needed=2)
    User.objects.all().delete()
    Cluster.objects.all().delete()
    (event,) = events_about(cluster)
    assert (event.actor_name, event.subject_name, event.detail) == ("author", "prod", {"approvals_needed": 2})


def test_the_life_of_an_account_is_recorded_without_its_secrets(boss, invite):
    link = invite("newcomer").json()["link"]
    browser = Browser()
    browser.accept(link)
    made = browser.call("post", "tokens", name="nightly").json()
    browser.call("post", "account/password", current=PASSWORD, password=OTHER_PASSWORD)
    Browser().sign_in(OTHER_PASSWORD, "typed into the wrong field")
    for _ in range(PER_NAME + 2):
        Browser().sign_in("newcomer", PASSWORD)
    boss.call("delete", f"tokens/{made['token']['id']}")
    boss.call("patch", f"people/{User.objects.get(name='newcomer').pk}", role="viewer", is_active=False)

    assert [(row["actor_name"], row["action"], row["subject_name"]) for row in boss.rows("events")[::-1]][2:] == [
        ("admin", "invitation.created", "newcomer"),
        (None, "user.added", "newcomer"),
        ("newcomer", "invitation.accepted", "newcomer"),
        ("newcomer", "user.signed_in", "newcomer"),
        ("newcomer", "token.created", "nightly"),
        ("newcomer", "user.password_changed", "newcomer"),
        (None, "user.guesses_limited", "newcomer"),
        ("admin", "token.revoked", "nightly"),
        ("admin", "user.role_changed", "newcomer"),
        ("admin", "user.deactivated", "newcomer"),
    ]
    stored = str([*Event.objects.values(), *Guess.objects.values()])
    assert [each for each in (token_in(link), made["secret"], PASSWORD, OTHER_PASSWORD) if each in stored] == []


def test_only_admins_see_account_events(boss, invite):
    invite("newcomer")
    boss.call("post", "tokens", name="nightly")
    record(None, "cluster.created", Cluster.objects.create(name="prod"))
    approver = signed_in("approver")
    assert [row["action"] for row in approver.rows("events")] == ["cluster.created"]
    assert approver.rows("events", subject_type="user") == []


def test_filters(boss):
    prod, staging = (Cluster.objects.create(name=name) for name in ("prod", "staging"))
    record(person("author"), "cluster.created", prod)
    record(None, "cluster.changed", staging)
    last = boss.rows("events")[0]["at"]

    def subjects(**query):
        return [row["subject_name"] for row in boss.rows("events", subject_type="cluster", **query)]

    assert subjects() == subjects(search="") == ["staging", "prod"]
    assert subjects(actor="author") == subjects(subject_id=prod.pk) == subjects(before=last) == ["prod"]
    assert subjects(action="cluster.changed") == subjects(search="STAG") == subjects(since=last) == ["staging"]
    assert subjects(page_size=1, page=2) == ["prod"]
    for fault in ({"since": "soon"}, {"since": "0001-01-01T00:00+23:00"}, {"search": "\0"}):
        assert boss.call("get", "events", **fault).status_code == 400
