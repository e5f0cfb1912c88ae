"""The processes that a worker forks. Work is watched from outside, since it may never stop to ask if it should."""

import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil
from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]
from django.db import connection

from schedviz.web.jobs.attempts import Attempt
from schedviz.web.jobs.lanes import Lane
from schedviz.web.jobs.runner import HEARTBEAT_SECONDS
from schedviz.web.processes.forking import forked
from schedviz.web.processes.slot import Activity, Slot

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
# A terminal sends the others to all our processes, and the worker decides.
_HANDLERS = dict.fromkeys(STOP_SIGNALS, signal.SIG_IGN) | {signal.SIGTERM: signal.SIG_DFL}
_RESTART_SECONDS = 1
_ROW_CHECK_SECONDS = min(1, HEARTBEAT_SECONDS)


class Child:
    def __init__(self, body: Callable[[], None]) -> None:
        self._body = body
        self.start()

    def start(self) -> None:
        connection.close()  # It must not cross a fork.
        with forked(partial(self._run, os.getpid()), _HANDLERS) as process:
            self._process, self._started = process, time.monotonic()

    def _run(self, parent_id: int) -> None:
        set_pdeathsig("SIGKILL")
        if os.getppid() == parent_id:
            self._body()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    @property
    def needs_replacing(self) -> bool:
        return not self.is_alive and time.monotonic() - self._started > _RESTART_SECONDS

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


class WatchedSlot(Child):
    """`settle` is given each change that a job's row needs, and makes it when the database answers."""

    def __init__(self, lane: Lane, settle: Callable[[Callable[[], None]], None]) -> None:
        self._settle = settle
        self._news, teller = multiprocessing.Pipe(duplex=False)
        self._activity = Activity()
        self._unwanted: Attempt | None = None
        self._row_checked = 0.0
        super().__init__(Slot(lane, teller.send).run)

    def _read_news(self) -> Activity:
        while self._news.poll():
            self._activity = self._news.recv()
        return self._activity

    def _take_attempt(self) -> Attempt | None:
        """The one that the process was at when it ended."""
        attempt, self._activity = self._read_news().attempt, Activity()
        return attempt

    def start(self) -> None:
        self._notice_death()
        super().start()

    def _notice_death(self) -> None:
        if attempt := self._take_attempt():
            logger.warning("The process of job %s ended with status %s.", attempt.job_id, self._process.exitcode)
            self._settle(attempt.give_up_lease)

    def enforce_limits(self) -> None:
        attempt, is_working = self._read_news()
        if not self.is_alive:
            self._notice_death()
        elif attempt:
            with suppress(psutil.NoSuchProcess):
                memory = psutil.Process(self._process.pid).memory_info().rss
                if reason := attempt.limit_passed(memory, is_working=is_working):
                    logger.warning("Job %s failed: %s", attempt.job_id, reason)
                    self.interrupt(culprit=attempt)
                    self._settle(partial(attempt.fail, reason))

    def follow_row(self) -> None:
        attempt = self._activity.attempt
        if attempt is None or time.monotonic() - self._row_checked < _ROW_CHECK_SECONDS:
            return
        self._row_checked = time.monotonic()
        if not attempt.keep_alive() and self._read_news() == Activity(attempt, is_working=True):
            # Only on the second look: work that reports progress stops by itself, and its slot keeps its caches.
            if self._unwanted == attempt:
                self.interrupt(culprit=attempt)
            self._unwanted = attempt

    def interrupt(self, culprit: Attempt | None = None) -> None:
        """Kill it. Any job but the culprit goes back to the queue."""
        self.kill()
        if (attempt := self._take_attempt()) and attempt != culprit:
            self._settle(attempt.hand_back)
