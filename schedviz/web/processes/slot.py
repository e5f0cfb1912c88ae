"""A process that takes one lane's jobs from Celery, one at a time, and tells the worker which one it is at."""

import os
import signal
from collections.abc import Callable
from typing import Any, NamedTuple

import psutil
from celery.signals import task_postrun, task_prerun
from django.conf import settings
from django.db import close_old_connections, connection

from schedviz.web.celery import app
from schedviz.web.jobs.attempts import MIB, Attempt
from schedviz.web.jobs.lanes import Lane
from schedviz.web.jobs.models import Job, job_started
from schedviz.web.jobs.runner import work_stopped

# Python seldom gives memory back, so a slot that holds much, or is no longer in use, makes way for a new one.
# What it keeps counts towards the next job's limit. Bulk jobs come in series that share one loaded cluster.
_MOST_KEPT_MIB = {
    Lane.INTERACTIVE: min(1024, settings.MAX_JOB_MEMORY_MIB // 4),
    Lane.BULK: settings.MAX_JOB_MEMORY_MIB // 4,
}
_IDLE_SECONDS = 300
_NICENESS = 10  # So that a web server on the same cores answers promptly.


class Activity(NamedTuple):
    attempt: Attempt | None = None
    is_working: bool = False
    """False once it is only storing the outcome."""


class Slot:
    def __init__(self, lane: Lane, tell: Callable[[Activity], None]) -> None:
        self._lane = lane
        self._tell = tell
        self._attempt: Attempt | None = None
        self._has_message = False
        self._should_leave = False

    def run(self) -> None:
        os.nice(_NICENESS)
        for number in (signal.SIGTERM, signal.SIGALRM):
            signal.signal(number, self._leave_when_free)
        task_prerun.connect(self._on_message)
        job_started.connect(self._on_job_started)
        work_stopped.connect(self._on_work_stopped)
        task_postrun.connect(self._on_message_done)
        # The solo pool works in the thread that reads the queue, so a busy slot leaves all messages to the others.
        app.WorkController(
            pool_cls="solo",
            concurrency=1,
            queues=[self._lane.value],
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()

    def _on_message(self, **_: Any) -> None:
        self._has_message = True
        close_old_connections()  # As before a request: the database may have restarted since the last job.

    def _on_job_started(self, job: Job, **_: Any) -> None:
        signal.alarm(0)
        self._attempt = Attempt(type(job), job.id, job.attempts)
        self._tell(Activity(self._attempt, is_working=True))

    def _on_work_stopped(self, **_: Any) -> None:
        self._tell(Activity(self._attempt))

    def _on_message_done(self, **_: Any) -> None:
        if self._attempt:
            self._attempt = None
            self._tell(Activity())
            signal.alarm(_IDLE_SECONDS)
            self._should_leave |= psutil.Process().memory_info().rss > _MOST_KEPT_MIB[self._lane] * MIB
        self._has_message = False
        if self._should_leave:
            self._leave_when_free()

    def _leave_when_free(self, *_: object) -> None:
        self._should_leave = True
        if not self._has_message:
            connection.close()
            os._exit(0)  # Celery's own way out takes seconds, and one more message from a polled queue.
