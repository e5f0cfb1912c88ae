"""The web half: gunicorn, on a socket that is already listening."""

import socket
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from schedviz.cluster.messages import InputError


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


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        get_resolver().url_patterns  # noqa: B018 - imports the views now rather than in the first request
        return WSGIHandler()


def run_web(listener_fd: int) -> None:
    _Gunicorn(
        bind=f"fd://{listener_fd}",
        # Threads of one process share the cached clusters. Gunicorn's WEB_CONCURRENCY adds processes.
        worker_class="gthread",
        threads=8,
        preload_app=True,
        timeout=120,
        graceful_timeout=3,
        loglevel="warning",
        control_socket_disable=True,
    ).run()
