import pytest
from rest_framework.test import APIClient

from schedviz.web.accounts.services import create_api_token, ensure_user
from tests.web.reviews.cases import TUG_OF_WAR, weighing


class Team:
    """People called by their role, as `approver` or `approver-2`. Each call checks the status and gives the JSON."""

    def __init__(self, upload, work):
        self._upload, self.work, self._clients = upload, work, {}

    def client(self, name):
        if name not in self._clients:
            token = create_api_token(ensure_user(name=name, role=name.partition("-")[0]))
            self._clients[name] = APIClient(headers={"Authorization": f"Bearer {token}"})
        return self._clients[name]

    def call(self, method, route, by, status, body):
        options = {} if method == "get" else {"format": "json"}
        reply = getattr(self.client(by), method)(f"/api/v1/{route}/", body, **options)
        assert reply.status_code == status, reply.content
        return reply.json() if reply.get("Content-Type") == "application/json" else reply.content.decode()

    def config(self, text=None, name="config"):
        return self.call("post", "configs", "author", 201, {"name": name, "text": text or weighing()})["id"]

    def cluster(self, name="prod", **fields):
        return self.call("post", "clusters", "admin", 201, {"name": name, **fields})["id"]

    def set(self, cluster, by="admin", status=200, **fields):
        return self.call("patch", f"clusters/{cluster}", by, status, fields)

    def snapshot(self, content=TUG_OF_WAR, **fields):
        return self._upload(content, **fields).json()["id"]

    def propose(self, by="author", status=202, cluster=None, finish=True, **fields):
        if "snapshots" not in fields:
            fields["snapshots"] = [self.snapshot(**({"cluster": cluster} if cluster else {}))]
        body = {"title": "Stay near the cache", "proposed": self.config(), "seeds": 1} | fields
        reply = self.call("post", "proposals", by, status, body)
        if finish:
            self.work()
        return reply["id"] if status == 202 else reply

    def get(self, proposal, route="", by="viewer", status=200, **query):
        return self.call("get", f"proposals/{proposal}/{route}".rstrip("/"), by, status, query)

    def change(self, proposal, by="author", status=200, **fields):
        return self.call("patch", f"proposals/{proposal}", by, status, fields)

    def review(self, proposal, verdict="approve", by="approver", status=201, **fields):
        return self.call("post", f"proposals/{proposal}/reviews", by, status, {"verdict": verdict, **fields})

    def apply(self, proposal):
        self.review(proposal)
        return self.change(proposal, state="applied")

    def state(self, proposal):
        """Checks that the list's filter agrees."""
        state = self.get(proposal)["state"]
        assert proposal in [
            each["id"] for each in self.call("get", "proposals", "viewer", 200, {"state": state})["results"]
        ]
        return state


@pytest.fixture
def team(upload, work):
    return Team(upload, work)
