"""A child of `schedviz serve`: `web FD` or `worker`."""

import os
import signal
import sys
import threading

from schedviz.web.startup import load_django


def _die_with_parent() -> None:
    """Only the parent holds the other end of standard input, so it closes even if the parent is killed outright."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)


def main(half: str, *arguments: str) -> None:
    threading.Thread(target=_die_with_parent, daemon=True).start()
    load_django()
    if half == "web":
        from schedviz.web.processes.http import run_web

        run_web(int(arguments[0]))
    else:
        from schedviz.web.processes.worker import run_worker

        run_worker()


if __name__ == "__main__":
    main(*sys.argv[1:])
