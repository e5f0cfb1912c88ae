import hmac
import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from schedviz.web.jobs.recovery import recover_jobs
from schedviz.web.reviews import webhook
from schedviz.web.reviews.models import Delivery

SECRET_PATH = "/hooks/swordfish"


class Receiver(BaseHTTPRequestHandler):
    """Takes its answers from the server's list: a status, `hang`, `drop` or `garble`. After those it answers 204."""

    def do_POST(self):
        self.server.received.append((self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        if answer == "hang":
            self.rfile.read()  # Until the client gives up.
        elif answer == "garble":
            self.wfile.write(b"HTTP/1.0 500 No\r\nnot a header\r\n\r\n")
        elif answer != "drop":
            self.send_response_only(answer)
            self.send_header("Location", "/elsewhere")
            self.end_headers()


@pytest.fixture
def receiver(settings):
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.answers = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        settings.WEBHOOK_URL = f"http://127.0.0.1:{server.server_port}{SECRET_PATH}"
        yield server
        server.shutdown()


def test_each_change_of_state_is_sent_by_a_worker_and_signed(team, receiver, settings):
    settings.WEBHOOK_SECRET = "sesame"
    proposal = team.propose(title="<!channel>")
    team.review(proposal, "comment", body="Fine.")
    team.review(proposal)
    team.change(proposal, status=409, seeds=2, state="applied")
    team.change(proposal, state="applied")
    assert len(receiver.received) == 1
    team.work()

    messages = [json.loads(body) for _, _, body in receiver.received]
    assert [(each["previous_state"], each["state"], each["actor"]) for each in messages] == [
        (None, "open", "author"),
        ("open", "approved", "approver"),
        ("approved", "applied", "author"),
    ]
    assert "channel" not in messages[0]["text"]
    for _, headers, body in receiver.received:
        assert headers["X-Schedviz-Signature"] == "sha256=" + hmac.new(b"sesame", body, "sha256").hexdigest()


@pytest.mark.parametrize("answers", [[503, 200], [307, "hang", "drop", "garble", 500]], ids=["recovers", "is-dead"])
def test_failures_are_tried_again_later_and_never_name_the_url(team, receiver, monkeypatch, caplog, answers):
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 0.5)
    receiver.answers += answers
    team.propose()
    recover_jobs(resend_after=timedelta(0))
    team.work()
    assert len(receiver.received) == 1

    for _ in range(len(answers)):
        Delivery.objects.update(not_before=timezone.now() - timedelta(seconds=1))
        recover_jobs(resend_after=timedelta(0))
        team.work()
    assert len(receiver.received) == len(answers)
    assert len({(path, body) for path, _, body in receiver.received}) == 1
    assert "failed on try 1: HTTP" in caplog.text
    assert "swordfish" not in caplog.text + str(list(Delivery.objects.values()))


def test_without_a_webhook_nothing_is_queued(team):
    team.review(team.propose())
    assert not Delivery.objects.exists()
