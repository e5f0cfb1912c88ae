"""Tells the operator's webhook of each change of state. Its URL is a secret, so no message here quotes an error."""

import hmac
import logging
from datetime import timedelta
from uuid import uuid4

import msgspec
import requests
from django.conf import settings
from django.utils import timezone

from schedviz import __version__
from schedviz.cluster.messages import InputError
from schedviz.web.accounts.models import User
from schedviz.web.jobs.runner import Product, Progress
from schedviz.web.jobs.services import enqueue
from schedviz.web.reviews.models import Delivery, Proposal

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
RETRY_AFTER = tuple(timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 60))


def announce(proposal: Proposal, *, previous: str | None, by: User | None) -> None:
    """In the transaction that changes the state, so that there is a message if and only if there is a change."""
    if not settings.WEBHOOK_URL:
        return
    url = f"{settings.PUBLIC_URL}/proposals/{proposal.id}" if settings.PUBLIC_URL else None
    message = {
        "id": uuid4(),
        "at": timezone.now(),
        "actor": by and by.name,
        "state": proposal.state,
        "previous_state": previous,
        "proposal": {
            "id": proposal.id,
            "title": proposal.title,
            "revision": proposal.latest.number,
            "cluster": proposal.cluster and proposal.cluster.name,
            "url": url,
        },
        # For chat services, which would take a title's `@channel` or link for markup.
        "text": f"A schedviz proposal is now {proposal.state.replace('_', ' ')}: {url or proposal.id}",
    }
    enqueue(Delivery.objects.create(created_by=by, body=msgspec.json.encode(message)))


def deliver(delivery: Delivery, _progress: Progress) -> Product:
    if not settings.WEBHOOK_URL:
        raise InputError("this worker has no SCHEDVIZ_WEBHOOK_URL")
    body = bytes(delivery.body)
    headers = {"Content-Type": "application/json", "User-Agent": f"schedviz/{__version__}"}
    if secret := settings.WEBHOOK_SECRET:
        headers["X-Schedviz-Signature"] = f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}"
    try:
        # Streamed, so that the answer's body is never read.
        with requests.post(
            settings.WEBHOOK_URL, body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
        ) as reply:
            status = reply.status_code
    except requests.RequestException as error:
        raise InputError(type(error).__name__) from None
    if status // 100 != 2:
        raise InputError(f"HTTP {status}")
    return Product(fields={}, rows=[])


def try_again(failed: Delivery) -> None:
    """The next try is sent by the workers' round for waiting jobs, once its time has come."""
    is_last = failed.number > len(RETRY_AFTER)
    sequel = "Giving up" if is_last else "It will be tried again"
    logger.warning("The webhook failed on try %d: %s. %s.", failed.number, failed.error, sequel)
    if not is_last:
        not_before = timezone.now() + RETRY_AFTER[failed.number - 1]
        Delivery.objects.create(body=failed.body, number=failed.number + 1, not_before=not_before)
