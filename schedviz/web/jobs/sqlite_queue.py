"""Celery's queue in an SQLite file, for a server without Redis."""

import sqlite3
from functools import cached_property
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from kombu.utils.json import loads
from sqlalchemy import Connection, Engine, NullPool, create_engine, text

from schedviz.web.celery import app
from schedviz.web.jobs.lanes import Lane

_OLDEST = text(
    "SELECT id, payload FROM kombu_message "
    "WHERE visible AND queue_id = (SELECT id FROM kombu_queue WHERE name = :queue) ORDER BY id LIMIT 1"
)
_TAKE = text("DELETE FROM kombu_message WHERE id = :id AND payload = :payload")  # SQLite uses an id again.


def _connect() -> sqlite3.Connection:
    return sqlite3.connect(str(settings.SQLITE_QUEUE), timeout=settings.LOCK_WAIT_SECONDS, check_same_thread=False)


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        """Without a pool, since an SQLite connection must not cross the worker's fork."""
        return create_engine("sqlite://", creator=_connect, poolclass=NullPool)

    @cached_property
    def _file(self) -> Connection:
        """For a slot, which never forks. Opening the file for each look would keep an idle one busy."""
        return self.session.get_bind().engine.connect()

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """kombu's own takes the write lock for each look at an empty queue, and keeps every message for ever."""
        while True:
            with self._file.begin():
                oldest = self._file.execute(_OLDEST, {"queue": queue}).mappings().first()
                is_ours = oldest and self._file.execute(_TAKE, dict(oldest)).rowcount
            if oldest is None:
                raise Empty
            if is_ours:
                return loads(oldest["payload"])


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1


def prepare() -> None:
    """Make the queues, which fails if two processes try at once, and drop the messages that older versions kept."""
    with app.connection_for_write() as broker:
        channel: Any = broker.default_channel
        for lane in Lane:
            channel.queue_declare(lane.value)
        channel.session.query(channel.message_cls).filter_by(visible=False).delete()
        channel.session.commit()
