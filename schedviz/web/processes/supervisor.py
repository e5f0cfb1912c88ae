"""Runs both halves as children, and leaves none of their processes behind."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_STOP_SECONDS = 6
_POLL_SECONDS = 0.1


class ChildDied(Exception):
    pass


class Supervisor:
    def __init__(self, children: dict[str, subprocess.Popen[bytes]]) -> None:
        self._children = children

    def wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            for half, child in self._children.items():
                if child.poll() is not None:
                    raise ChildDied(f"The {half} process stopped with status {child.returncode}.")
            time.sleep(_POLL_SECONDS)


@contextmanager
def supervise(listener: socket.socket) -> Iterator[Supervisor]:
    """Both halves run inside this context. A signal to stop ends it quietly, wherever the body has got to."""
    for number in _STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Respect nohup.
            signal.signal(number, _interrupt_once)
    fd = listener.fileno()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        # SIGQUIT has Celery drop a running job, which goes back to the queue, where SIGTERM would wait for it.
        worker = stack.enter_context(_child("worker", stop_with=signal.SIGQUIT))
        web = stack.enter_context(_child("web", str(fd), stop_with=signal.SIGTERM, pass_fds=(fd,)))
        yield Supervisor({"web": web, "worker": worker})


def _interrupt_once(_number: int, _frame: object) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def _child(*arguments: str, stop_with: int, pass_fds: tuple[int, ...] = ()) -> Iterator[subprocess.Popen[bytes]]:
    # Its own session keeps the terminal's Ctrl-C from it, and gives all of its processes one group id.
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "schedviz.web.processes", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        pass_fds=pass_fds,
        start_new_session=True,
    ) as child:
        try:
            yield child
        finally:
            child.send_signal(stop_with)
            with suppress(subprocess.TimeoutExpired):
                child.wait(_STOP_SECONDS)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
