"""Celery's queue in an SQLite file, for a server without Redis."""

from typing import Any

from kombu.transport import sqlalchemy

from schedviz.web.celery import app


class Transport(sqlalchemy.Transport):
    # Not a transport option, since kombu hands those to SQLAlchemy, which refuses this one.
    polling_interval = 0.1


def prepare() -> None:
    """Make the queue, which fails if two processes try at once, and drop delivered messages, which kombu keeps."""
    with app.connection_for_write() as broker:
        channel: Any = broker.default_channel
        channel.queue_declare(app.conf.task_default_queue)
        channel.session.query(channel.message_cls).filter_by(visible=False).delete()
        channel.session.commit()
