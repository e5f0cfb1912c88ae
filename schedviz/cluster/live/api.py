"""GET requests to an API server. Replies stay raw, since the client's models are slow and keep every field."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from urllib.parse import urlsplit

import msgspec
import urllib3
from kubernetes.client.rest import RESTClientObject

from schedviz import __version__
from schedviz.cluster.live.credentials import Credentials
from schedviz.cluster.live.network import cause_of, status_text
from schedviz.cluster.messages import InputError

Query = Mapping[str, str | int]

_CONNECT_SECONDS = 10
_REPLY_SECONDS = 70  # The API server itself gives up on a list after 60.
_OPTIONAL_SECONDS = 30
_NO_RETRIES = urllib3.Retry(total=0, raise_on_status=False)
_RETRIES = urllib3.Retry(
    total=5,
    connect=1,
    read=1,
    other=0,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=0.25,
    raise_on_status=False,
)


class Status(msgspec.Struct):
    """How the API server describes a failure."""

    code: int
    message: str = ""


class Refusal(InputError):
    """The server answered, but not with what was asked for."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Api:
    """Any thread may make requests. Every failure is an InputError."""

    def __init__(self, credentials: Credentials) -> None:
        self.credentials = credentials
        self._sign_in()

    def __str__(self) -> str:
        return f"{urlsplit(self._configuration.host).netloc.rpartition('@')[2]} ({self.credentials.context})"

    def get(self, path: str, query: Query) -> bytes:
        with self._reply(path, query, _REPLY_SECONDS, "gzip") as reply:
            return reply.read()

    def get_once(self, path: str) -> bytes:
        """For what we can do without, and so should not wait for."""
        with self._reply(path, {}, _OPTIONAL_SECONDS, "gzip", _NO_RETRIES) as reply:
            return reply.read()

    @contextmanager
    def watch(self, path: str, query: Query, seconds: int) -> Iterator[Iterator[bytes]]:
        """An event a line, until the server ends the watch after `seconds`."""
        query = {**query, "watch": "true", "allowWatchBookmarks": "true", "timeoutSeconds": seconds}
        with self._reply(path, query, seconds + _REPLY_SECONDS, "identity") as reply:
            yield iter(reply)

    def _sign_in(self) -> None:
        configuration = self.credentials.load()
        configuration.keep_alive = True  # Or a watch that a load balancer dropped would pass for a quiet one.
        if not configuration.verify_ssl:  # The kubeconfig asks for this, and kubectl does not nag either.
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
        try:
            urlsplit(configuration.host)
            self._pool = RESTClientObject(configuration).pool_manager
        except (ValueError, ImportError):
            raise InputError(f"{self.credentials.files}: its `server` or `proxy-url` cannot be used") from None
        self._configuration = configuration

    @contextmanager
    def _reply(
        self, path: str, query: Query, seconds: int, encoding: str, retries: urllib3.Retry = _RETRIES
    ) -> Iterator[urllib3.BaseHTTPResponse]:
        try:
            reply = self._send(path, query, seconds, encoding, retries)
            if reply.status == HTTPStatus.UNAUTHORIZED:  # A token file or a plugin may have a newer one by now.
                reply.drain_conn()
                self._sign_in()
                reply = self._send(path, query, seconds, encoding, retries)
            with reply:
                if reply.status != HTTPStatus.OK:
                    raise self._refusal(path, reply)
                yield reply
        except (urllib3.exceptions.HTTPError, OSError) as error:
            raise InputError(f"Cannot reach the API server at {self}: {cause_of(error)}.") from None

    def _send(
        self, path: str, query: Query, seconds: int, encoding: str, retries: urllib3.Retry
    ) -> urllib3.BaseHTTPResponse:
        headers = {"Accept": "application/json", "Accept-Encoding": encoding, "User-Agent": f"schedviz/{__version__}"}
        if bearer := self._configuration.auth_settings().get("BearerToken"):
            headers["Authorization"] = token = (bearer["value"] or "").strip()
            if not (token.isascii() and token.isprintable()):
                raise InputError(f"The token for {self} has characters that no token has.")
        return self._pool.request(
            "GET",
            self._configuration.host + path,
            fields={name: str(value) for name, value in query.items() if value},
            headers=headers,
            timeout=urllib3.Timeout(connect=_CONNECT_SECONDS, read=seconds),
            retries=retries,
            redirect=False,
            preload_content=False,
        )

    def _refusal(self, path: str, reply: urllib3.BaseHTTPResponse) -> Refusal:
        if reply.status == HTTPStatus.UNAUTHORIZED:
            return Refusal(reply.status, f"The API server at {self} does not accept the credentials. Sign in again.")
        message = f"The API server at {self} answered {status_text(reply.status)} for {path}."
        with suppress(msgspec.DecodeError):  # Any other body is a proxy's, and may repeat our headers.
            message += f" It says: {msgspec.json.decode(reply.read(), type=Status).message}"
        return Refusal(reply.status, message)
