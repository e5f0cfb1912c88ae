"""A scheduler extender that sees the feasible nodes, turns twins away and breaks ties by name."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.conformance.kinds import key_of

TWIN = "-twin"


class Extender(HTTPServer):
    """Serves from a thread of its own until it is closed. Set `log` before the first pod arrives."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.log = None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def config(self):
        return {
            "urlPrefix": f"http://127.0.0.1:{self.server_port}",
            "filterVerb": "filter",
            "prioritizeVerb": "prioritize",
            "weight": 1,
            "nodeCacheCapable": True,
        }

    def filter(self, pod, nodes):
        self.log.attempt(pod).feasible = sorted(nodes)
        if pod.endswith(TWIN):
            return {"NodeNames": [], "FailedAndUnresolvableNodes": dict.fromkeys(nodes, TWIN)}
        return {"NodeNames": nodes}

    def prioritize(self, pod, _nodes):
        """The plugins' scores are in the log by now: one more point goes to the first of the best nodes."""
        return [{"Host": self.log.catch_up().attempt(pod).best_node(), "Score": 1}]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        verb = self.server.filter if self.path == "/filter" else self.server.prioritize
        reply = verb(key_of(request["Pod"]), request["NodeNames"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass
