"""Celery's queue in an SQLite file, for a server without Redis."""

from kombu.transport import sqlalchemy


class Transport(sqlalchemy.Transport):  # type: ignore[misc]
    # Not a transport option, since kombu hands those to SQLAlchemy, which refuses this one.
    polling_interval = 0.1
