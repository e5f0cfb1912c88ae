"""The web half: gunicorn, on a socket that is already listening."""

import gc
import os
import shutil
import socket
import sys
import tempfile
from contextlib import suppress
from typing import Any

from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from schedviz.cluster.messages import InputError
from schedviz.web.api.handler import Handler


def listen(host: str, port: int) -> socket.socket:
    """Binding the port ourselves lets us say at once that it is taken, and learn which one port 0 gave."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = error.strerror.partition(" (while")[0] if error.strerror else error
        raise InputError(f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port.") from error


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Logger(Logger):  # type: ignore[misc]
    """Hands gunicorn's lines to the one log that the settings describe."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True

    def warning(self, message: str, *arguments: Any, **options: Any) -> None:
        if message.startswith("Invalid request"):  # The rest quotes the request's line or a header.
            message = message.partition(": ")[0]
        super().warning(message, *arguments, **options)


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)
        if self.cfg.workers > 1:
            # Any process may get the scrape, so all count in files. prometheus_client reads this when it is imported.
            folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="schedviz-counters-")
            self.cfg.set("on_exit", lambda _server: shutil.rmtree(folder, ignore_errors=True))

    def load(self) -> Handler:
        get_resolver().url_patterns  # noqa: B018 - imports the views now rather than in the first request
        handler = Handler()
        gc.freeze()  # Or each full collection would walk all that is imported, with every thread held up.
        gc.set_threshold(5000, 20)  # With the command line's, each collection would hold them up for 70 ms.
        return handler


def _keep_threads_from_jostling() -> None:
    """Linux lets a thread that wakes interrupt the one that woke it, only to wait for the interpreter's lock.

    Under load that is 140 switches a request, so that the server slows just as it is needed. Threads inherit this.
    """
    if sys.platform == "linux":
        with suppress(OSError):  # A sandbox may forbid it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def run_web(listener_fd: int) -> None:
    _keep_threads_from_jostling()
    _Gunicorn(
        bind=f"fd://{listener_fd}",
        # Threads of one process share the cached clusters. Gunicorn's WEB_CONCURRENCY adds processes.
        worker_class="gthread",
        threads=8,
        preload_app=True,
        timeout=120,
        keepalive=75,  # Longer than proxies keep an idle connection, or one may send a request just as we close it.
        graceful_timeout=3,
        loglevel="warning",
        logger_class=_Logger,
        control_socket_disable=True,
    ).run()
