"""Replays in several processes, each of which holds the subject."""

import multiprocessing
import os
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import suppress
from math import ceil
from multiprocessing.synchronize import Event
from pathlib import Path
from threading import Thread
from typing import Self

import numpy as np

from schedviz.analysis.comparison.replays import Log, Measurement, Progress, Subject, replay
from schedviz.cluster.cluster import NOWHERE
from schedviz.cluster.messages import InputError
from schedviz.engine.config import SchedulerConfig

_DECISIONS_WORTH_A_PROCESS = 5_000
"""About a second's work, and what it can take to start one."""
_CPU_QUOTAS = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))

_worker: tuple[Subject, Event]


def usable_cpus(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """Within this process's affinity and its container's quota, neither of which `os.cpu_count` heeds."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in _CPU_QUOTAS:
        with suppress(OSError, ValueError):
            quota, period = (int(word) for name in files for word in (cgroup / name).read_text().split())
            return min(cpus, ceil(quota / period)) if quota > 0 else cpus
    return cpus


def processes_for(subject: Subject, config: SchedulerConfig, replays: int, most: int) -> int:
    """How many are worth starting for this many replays."""
    queued = int(np.count_nonzero(subject.simulation(config).cluster.initial_nodes == NOWHERE))
    return max(1, min(most, replays, queued * replays // _DECISIONS_WORTH_A_PROCESS))


class ReplayPool:
    """A context manager. With one process, replays run in the caller's own, each when its result is asked for."""

    def __init__(self, subject: Subject, processes: int = 1) -> None:
        self._subject, self._executor = subject, None
        if processes > 1:
            self._stop = multiprocessing.Event()
            self._executor = ProcessPoolExecutor(processes, initializer=_start, initargs=(subject, self._stop))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        if self._executor:
            self._stop.set()
            self._executor.shutdown(cancel_futures=True)
        if isinstance(error, BrokenExecutor):
            raise InputError("a replay's process was killed, perhaps for want of memory. Try fewer `--processes`")

    def measure(
        self, jobs: Iterable[tuple[SchedulerConfig, int]], progress: Progress | None = None
    ) -> Iterator[Measurement]:
        """One for each configuration and seed, in order. `progress` follows each replay in the caller's process."""
        return (measurement for measurement, _ in self.replay(jobs, progress, with_logs=False))

    def replay(
        self, jobs: Iterable[tuple[SchedulerConfig, int]], progress: Progress | None = None, *, with_logs: bool = True
    ) -> Iterator[tuple[Measurement, Log]]:
        if not self._executor:
            return (replay(self._subject, config, seed, progress) for config, seed in jobs)
        started = [self._executor.submit(_replay, config, seed, with_logs) for config, seed in jobs]
        return map(Future.result, started)


def _start(subject: Subject, stop: Event) -> None:
    global _worker
    _worker = subject, stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which stops its workers.
    Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _replay(config: SchedulerConfig, seed: int, with_log: bool) -> tuple[Measurement, Log]:
    subject, stop = _worker

    def check(_done: int, _total: int) -> None:
        if stop.is_set():
            raise CancelledError

    measurement, log = replay(subject, config, seed, check)
    return measurement, log if with_log else ()
