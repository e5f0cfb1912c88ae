"""The worker half: Celery, with a timer that recovers lost jobs."""

import logging
import warnings
from datetime import timedelta
from typing import Any

from celery import bootsteps
from celery.exceptions import SecurityWarning
from django.db import DatabaseError, connection

from schedviz.web.celery import app
from schedviz.web.jobs.recovery import STALE_AFTER, recover_jobs

logger = logging.getLogger(__name__)

_RECOVERY_SECONDS = 10


def _recover(resend_after: timedelta = STALE_AFTER) -> None:
    try:
        recover_jobs(resend_after=resend_after)
    except DatabaseError as error:
        logger.warning("Cannot look for lost jobs: %s", error)
    finally:
        connection.close()  # This process forks the pool, and a connection must not cross a fork.


class _Recovery(bootsteps.StartStopStep):
    requires = ("celery.worker.components:Timer", "celery.worker.components:Pool")

    def start(self, parent: Any) -> None:
        _recover(resend_after=timedelta(0))  # The last worker may have taken messages with it.
        parent.timer.call_repeatedly(_RECOVERY_SECONDS, _recover)


def run_worker() -> None:
    warnings.filterwarnings("ignore", category=SecurityWarning)  # Advises a --uid option that we do not have.
    app.steps["worker"].add(_Recovery)
    app.worker_main(["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"])
