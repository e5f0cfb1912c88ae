"""Finds the jobs whose worker died or whose message was lost. Every worker does this, and they may overlap."""

from datetime import timedelta

from django.apps import apps
from django.dispatch import Signal
from django.utils import timezone

from schedviz.web.jobs.models import Job, Status
from schedviz.web.jobs.services import advance, enqueue, fail, startable

STALE_AFTER = timedelta(seconds=30)
MAX_ATTEMPTS = 3

recovering = Signal()
"""Sent on each round, for apps that have leftovers of their own to clear."""


def recover_jobs(*, resend_after: timedelta = STALE_AFTER) -> None:
    now = timezone.now()
    for model in apps.get_models():
        if not issubclass(model, Job):
            continue
        for job in startable(model).filter(seen_at__lte=now - resend_after).reverse():
            _queue_again(job)
        for job in model._default_manager.filter(status=Status.RUNNING, seen_at__lte=now - STALE_AFTER):
            if job.attempts < MAX_ATTEMPTS:
                _queue_again(job)
            else:
                fail(job, f"The worker stopped on each of {MAX_ATTEMPTS} tries. It may be running out of memory.")
    recovering.send(None)


def _queue_again(job: Job) -> None:
    if advance(job, status=Status.QUEUED, progress=0):
        enqueue(job)
