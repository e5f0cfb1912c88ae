"""What every server command does first. Modules that define or use models can be imported only after it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection

from schedviz.cluster.documents import errors_naming
from schedviz.cluster.messages import InputError
from schedviz.engine.config.extenders import check_allowed
from schedviz.web.housekeeping.schema import require_known_database

_POSTGRES_LOCK = int.from_bytes(b"schedviz")


def load_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "schedviz.web.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise InputError(str(error)) from error
    except OSError as error:
        raise InputError(f"Cannot use the data folder, which SCHEDVIZ_DATA_DIR sets: {error}") from error
    with errors_naming("SCHEDVIZ_ALLOWED_EXTENDERS"):
        check_allowed(settings.ALLOWED_EXTENDERS)


def start(*, uses_queue: bool = True) -> None:
    """Load Django and bring the database up to date. Any number of processes may do this at once."""
    load_django()
    try:
        with startup_lock():
            if connection.vendor == "sqlite":
                _execute("PRAGMA journal_mode=WAL")  # Stays set in the file. Readers then never wait for a writer.
            require_known_database()
            call_command("migrate", verbosity=0, skip_checks=True)
            if uses_queue and settings.SQLITE_QUEUE:
                from schedviz.web.jobs import sqlite_queue  # SQLAlchemy is a fifth of the time to start.

                sqlite_queue.prepare()
    except OperationalError as error:
        raise InputError(f"Cannot use the database: {error}") from error
    finally:
        connection.close()


@contextmanager
def startup_lock() -> Iterator[None]:
    with (settings.DATA_DIR / "startup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if connection.vendor == "postgresql":
            _execute(f"SELECT pg_advisory_lock({_POSTGRES_LOCK})")  # For other machines; held until we disconnect.
        yield


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
