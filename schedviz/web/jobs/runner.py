"""Runs one attempt at a job in a worker: claims it, keeps it alive, and records how it ended."""

import copy
import gc
import logging
import math
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import Model
from django.dispatch import Signal
from psycopg.errors import QueryCanceled

from schedviz.cluster.messages import InputError
from schedviz.web.api.outages import as_outage
from schedviz.web.jobs.models import Job, Status
from schedviz.web.jobs.services import J, advance, claim, end, fail, hand_back

logger = logging.getLogger(__name__)

_PROGRESS_SECONDS = 0.25
_QUIET_SECONDS = 0.75  # Most jobs end by then, and are spared this second connection to the database.
_RETRY_SECONDS = 1
_CUT_SHORT = "PostgreSQL cancelled a statement of this job. Its `statement_timeout` may be too short."
HEARTBEAT_SECONDS = settings.JOB_LEASE_SECONDS / 6

work_stopped = Signal()
"""Sent with `job` when its work has returned or raised, before the outcome is stored."""


@dataclass(frozen=True)
class Product:
    """What a job made. It is stored in the one transaction that marks the job succeeded, or not at all."""

    fields: Mapping[str, Any]
    rows: Sequence[Model]


class _Superseded(Exception):
    """The job was deleted, cancelled or given to another worker."""


class Progress:
    """Carries the work's progress to the job's row from another thread, so that the work never waits for a lock."""

    def __init__(self) -> None:
        self._fraction = 0.0
        self._superseded = False

    def stage(self, start: float, stop: float) -> Callable[[int, int], None]:
        """A callback for a stage that takes the job from `start` to `stop`."""

        def report(done: int, total: int) -> None:
            if self._superseded:
                raise _Superseded
            self._fraction = round(start + (stop - start) * min(done / max(total, 1), 1), 3)

        return report

    @contextmanager
    def reported_to(self, job: Job) -> Iterator[None]:
        stopped = threading.Event()
        thread = threading.Thread(target=self._beat, args=(copy.copy(job), stopped), daemon=True)
        thread.start()
        try:
            yield
        finally:
            work_stopped.send(type(job), job=job)
            stopped.set()
            thread.join()

    def _beat(self, job: Job, stopped: threading.Event) -> None:
        due = time.monotonic() + HEARTBEAT_SECONDS
        stopped.wait(min(_QUIET_SECONDS, HEARTBEAT_SECONDS))
        while not self._superseded and not stopped.wait(_PROGRESS_SECONDS):
            if self._fraction == job.progress and time.monotonic() < due:
                continue
            due = time.monotonic() + HEARTBEAT_SECONDS
            try:
                self._superseded = not advance(job, progress=self._fraction)
            except (OperationalError, InterfaceError) as error:
                logger.warning("Job %s missed a heartbeat: %s", job.id, error)
                connection.close()
        connection.close()


def run_job(model: type[J], job_id: str, work: Callable[[J, Progress], Product]) -> None:
    job = claim(model, job_id)
    if job is None:
        return
    progress = Progress()
    try:
        with progress.reported_to(job):
            product = work(job, progress)
        _insist(job, lambda each: _store(each, product), seconds=settings.JOB_LEASE_SECONDS)
    except _Superseded:
        pass
    except InputError as error:
        _insist(job, partial(fail, error=str(error)))
    except (Exception, SystemExit) as error:  # A plugin may call sys.exit.
        if isinstance(error.__cause__, QueryCanceled):  # As an outage, it would be tried again for ever.
            _insist(job, partial(fail, error=_CUT_SHORT))
        elif as_outage(error):
            logger.warning("Job %s lost the database and will be tried again: %s", job.id, error)
            _insist(job, hand_back)
        else:
            _insist(job, partial(fail, error=_report_crash(job, error)))
    finally:
        gc.collect()  # A cluster is a few objects that hold much memory in cycles, so the collector would be late.


def _report_crash(job: Job, error: BaseException) -> str:
    # Only the type and the place: an unforeseen exception's text may quote a secret from the upload.
    kind = type(error).__name__
    logger.error("Job %s crashed with %s at\n%s", job.id, kind, "".join(traceback.format_tb(error.__traceback__)))
    return f"This is a fault in schedviz ({kind}). The worker's log has the details under job {job.id}."


def _insist(job: Job, change: Callable[[Job], object], seconds: float = math.inf) -> None:
    """Make the change, waiting so long for a database that is down or full."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            change(copy.copy(job))  # A copy, so that `job` still matches its row if this rolls back.
            return
        except (OperationalError, InterfaceError) as error:
            if not as_outage(error) or time.monotonic() > deadline:
                raise
            connection.close()
            time.sleep(_RETRY_SECONDS)


@transaction.atomic
def _store(job: Job, product: Product) -> None:
    if end(job, Status.SUCCEEDED, progress=1, **product.fields):
        for row in product.rows:
            copy.copy(row).save(force_insert=True)  # Or it would keep the id that it had in a try that rolled back.
