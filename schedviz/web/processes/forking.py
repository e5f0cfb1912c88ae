"""Forking a process that takes signals to stop in its own way, with no moment in which it has its parent's."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from multiprocessing.process import BaseProcess


@contextmanager
def forked(
    body: Callable[[], None], handlers: Mapping[signal.Signals, signal.Handlers], name: str | None = None
) -> Iterator[BaseProcess]:
    """The parent's handlers wait until this ends too, so that it can first take note of the child."""

    def run() -> None:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, handlers)
        body()

    child = multiprocessing.get_context("fork").Process(target=run, name=name)
    signal.pthread_sigmask(signal.SIG_BLOCK, handlers)
    try:
        child.start()
        yield child
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, handlers)
