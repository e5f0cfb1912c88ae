"""A go-between on loopback, which records requests and can alter, answer or cut them."""

import http.client
import socket
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

_HOP_BY_HOP = ("connection", "content-length", "transfer-encoding")


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    status: int = 0
    """Of the reply, once it has begun."""


class Proxy(ThreadingHTTPServer):
    """`meddle(request)` may change the request, or return (status, headers, body) to answer it."""

    request_queue_size = 64

    def __init__(self, connect):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.connect = connect
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.links = [], []
        self.meddle = lambda request: None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.cut()
        self.server_close()

    def cut(self):
        while self.links:
            with suppress(OSError):
                self.links.pop().shutdown(socket.SHUT_RDWR)

    def lists(self, plural):
        """Metrics, which are at v1beta1, do not count."""
        return [each for each in self.requests if each.path.endswith(f"/v1/{plural}") and "watch" not in each.query]

    def watches(self, plural=""):
        return [each for each in self.requests if each.path.endswith(plural) and "watch" in each.query]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), dict(self.headers))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(request)
        self.close_connection = True
        with suppress(OSError, http.client.HTTPException):
            if answer := self.server.meddle(request):
                status, headers, text = answer
                self._reply(request, status, headers.items(), [text.encode()] if text else [])
            else:
                self._forward(request, body)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def _forward(self, request, body):
        with closing(self.server.connect()) as link:
            link.request(request.method, f"{request.path}?{urlencode(request.query)}", body, request.headers)
            self.server.links.append(link.sock)
            reply = link.getresponse()
            self._reply(request, reply.status, reply.getheaders(), iter(reply.read1, b""))

    def _reply(self, request, status, headers, chunks):
        self.send_response(status)
        for name, value in headers:
            if name.lower() not in _HOP_BY_HOP:
                self.send_header(name, value)
        self.send_header("Connection", "close")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        request.status = status
        for chunk in chunks:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass
