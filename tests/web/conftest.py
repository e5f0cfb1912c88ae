"""These tests call Django in their own process, and play the worker with `work()`."""

import gc
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.signals import post_migrate
from rest_framework.test import APIClient

from schedviz.web.accounts.services import create_api_token, ensure_user
from schedviz.web.celery import app
from tests.support.server import Installation
from tests.support.services import postgresql, redis_server
from tests.web.dumps import SMALL_CLUSTER


@pytest.fixture
def sent(monkeypatch):
    """The messages in the queue, as (task name, arguments)."""
    messages = []
    monkeypatch.setattr(app, "send_task", lambda name, args, queue: messages.append((name, args)))
    return messages


@pytest.fixture(scope="session")
def _tasks():
    app.loader.import_default_modules()
    gc.freeze()  # Each job ends with a collection, which would walk all that has been loaded.


@pytest.fixture
def work(sent, _tasks):
    """Runs tasks until the queue is empty."""

    def run_all():
        while sent:
            name, arguments = sent.pop(0)
            app.tasks[name](*arguments)

    return run_all


@pytest.fixture(scope="session")
def _no_model_permissions(django_db_setup):
    """Roles take their place, and Django would make them all again after each test."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture
def stranger(transactional_db, sent, _no_model_permissions):
    return APIClient(enforce_csrf_checks=True)


def _client_of(role):
    token = create_api_token(ensure_user(name=role, role=role))
    return APIClient(headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def viewer(stranger):
    return _client_of("viewer")


@pytest.fixture
def author(stranger):
    return _client_of("author")


@pytest.fixture
def upload(author):
    """Posts dumps, given as bytes or as objects."""

    def post(*dumps, client=author, **fields):
        contents = [dump if isinstance(dump, bytes) else json.dumps(dump).encode() for dump in dumps or [SMALL_CLUSTER]]
        files = [SimpleUploadedFile(f"dump-{index}.json", content) for index, content in enumerate(contents)]
        return client.post("/api/v1/snapshots/", {"file": files, **fields})

    return post


@pytest.fixture
def create(author):
    """Posts JSON to a collection."""
    return lambda collection, **body: author.post(f"/api/v1/{collection}/", body, format="json")


@pytest.fixture
def read(viewer):
    """The JSON at a route, as a viewer gets it."""

    def get(route, **query):
        reply = viewer.get(f"/api/v1/{route}/", query)
        assert reply.status_code == 200, reply.content
        return reply.json()

    return get


@pytest.fixture
def snapshot(upload, work):
    """The id of the small cluster, parsed."""
    snapshot_id = upload().json()["id"]
    work()
    return snapshot_id


@pytest.fixture
def run(snapshot, create, work):
    """The id of a finished run of the small cluster."""
    run_id = create("runs", snapshot=snapshot).json()["id"]
    work()
    return run_id


@pytest.fixture(scope="session")
def team_server(tmp_path_factory):
    with postgresql() as database_url, redis_server() as redis_url:
        installation = Installation(tmp_path_factory.mktemp("team"), DATABASE_URL=database_url, REDIS_URL=redis_url)
        with installation.start("worker"), installation.server("web") as server:
            yield server


@pytest.fixture(params=["server", "team_server"], ids=["sqlite", "postgresql-and-redis"])
def api(request):
    """A real server with real workers, on each set-up."""
    return request.getfixturevalue(request.param)
