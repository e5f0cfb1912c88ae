from typing import Any, ClassVar
from uuid import UUID

from django.apps import apps
from django.db import models
from django.dispatch import Signal
from django.utils import timezone

from schedviz.web.jobs.lanes import Lane
from schedviz.web.records import Record

job_started = Signal()
"""Sent with `job` by the process that has claimed it."""
job_ended = Signal()
"""Sent with `job` inside the transaction that marks it succeeded, failed or cancelled."""


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (Status.QUEUED, Status.RUNNING)
UNSUCCESSFUL = (Status.FAILED, Status.CANCELLED)


class Job(Record):
    """Something that a worker computes. The row is the truth; a message in the queue is only a nudge to look at it."""

    task_name: ClassVar[str]
    """The Celery task that does the work, given the row's id."""
    can_start: ClassVar[models.Q] = models.Q()
    """A queued job waits until its row matches this."""
    is_bulk: ClassVar[bool] = False
    """It can wait, and must not hold up what a person is waiting for."""
    is_part: ClassVar[bool] = False
    """Nobody asked for it by itself, so it does not count towards anyone's limit."""

    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    error = models.TextField(null=True)
    attempts = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(default=timezone.now)
    """While queued, when it joined the queue; while running, its worker's last heartbeat."""
    started_at = models.DateTimeField(null=True)
    """Of its last try."""
    ended_at = models.DateTimeField(null=True)

    class Meta(Record.Meta):
        abstract = True

    @classmethod
    def asked_for_by(cls, user_id: int) -> "models.QuerySet[Any, UUID]":
        """An id for each request of the user's that has a job of this kind unfinished."""
        return cls._default_manager.filter(created_by=user_id, status__in=UNFINISHED).values_list("id", flat=True)

    @property
    def has_ended(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def lane(self) -> Lane:
        return Lane.BULK if self.is_bulk else Lane.INTERACTIVE


def job_models() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]
