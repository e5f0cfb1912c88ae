"""Runs both halves as children, and leaves none of their processes behind."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess

from schedviz.web.processes.forking import forked
from schedviz.web.processes.http import run_web
from schedviz.web.processes.worker import run_worker

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 2  # Nothing is lost by killing a half that takes longer.
_POLL_SECONDS = 0.1


class ChildDied(Exception):
    pass


class Supervisor:
    def __init__(self) -> None:
        self._children: list[BaseProcess] = []

    def start(self, half: str, body: Callable[[], None]) -> None:
        """Forked, so that it need not load Django again. No connection to the database may be open."""
        with forked(lambda: _run_half(body), dict.fromkeys(_STOP_SIGNALS, signal.SIG_DFL), half) as child:
            self._children.append(child)

    def wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            for child in self._children:
                if not child.is_alive():
                    raise ChildDied(f"The {child.name} process stopped with status {child.exitcode}.")
            time.sleep(_POLL_SECONDS)

    def stop(self) -> None:
        for child in self._children:
            if child.pid and child.is_alive():
                # On SIGQUIT the worker puts its jobs back in the queue at once; on SIGTERM it would wait for them.
                os.kill(child.pid, signal.SIGQUIT if child.name == "worker" else signal.SIGTERM)
        deadline = time.monotonic() + _GRACE_SECONDS
        for child in self._children:
            child.join(deadline - time.monotonic())
            child.kill()
            with suppress(ProcessLookupError, PermissionError):
                if child.pid:
                    os.killpg(child.pid, signal.SIGKILL)
            child.join()


@contextmanager
def supervise(listener: socket.socket) -> Iterator[Supervisor]:
    """Both halves run inside this context. A signal to stop ends it quietly, wherever the body has got to."""

    def work() -> None:
        listener.close()
        run_worker()

    for number in _STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Respect nohup.
            signal.signal(number, _interrupt_once)
    supervisor = Supervisor()
    try:
        with suppress(KeyboardInterrupt):
            supervisor.start("web", lambda: run_web(listener.detach()))
            supervisor.start("worker", work)
            yield supervisor
    finally:
        supervisor.stop()


def _interrupt_once(_number: int, _frame: object) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _run_half(body: Callable[[], None]) -> None:
    os.setsid()  # Keeps the terminal's Ctrl-C from it, and gives all of its processes one group id.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    threading.Thread(target=_die_with_parent, daemon=True).start()
    body()


def _die_with_parent() -> None:
    """Even if it is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.killpg(os.getpid(), signal.SIGKILL)
