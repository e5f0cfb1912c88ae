"""The limit on what one person has waiting for workers."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.conf import settings
from django.db import transaction
from rest_framework.exceptions import Throttled

from schedviz.web.accounts.models import User
from schedviz.web.jobs.models import job_models


class TooManyJobs(Throttled):
    def __init__(self) -> None:
        super().__init__(
            detail=f"You are at the limit of {settings.MAX_QUEUED_JOBS:,} queued or running jobs, "
            "which SCHEDVIZ_MAX_QUEUED_JOBS sets. Wait for one to end, or cancel one."
        )


def _asked_for_by(user: User) -> set[UUID]:
    first, *others = (model.asked_for_by(user.pk).order_by() for model in job_models() if not model.is_part)
    return set(first.union(*others))


def require_room(user: User) -> None:
    """To refuse before a costly step. Only `within_quota` is safe from races."""
    if len(_asked_for_by(user)) >= settings.MAX_QUEUED_JOBS:
        raise TooManyJobs


@contextmanager
def within_quota(user: User) -> Iterator[None]:
    """A transaction, undone if it takes the user past the limit. Enter it before taking any other lock.

    Counting afterwards lets through a request that finds its result there already, or replaces a job with another.
    """
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        before = _asked_for_by(user)
        yield
        after = _asked_for_by(user)
        if len(after) > settings.MAX_QUEUED_JOBS and after - before:
            raise TooManyJobs
