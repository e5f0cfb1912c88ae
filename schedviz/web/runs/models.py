from functools import cached_property
from typing import Any, get_args
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from msgspec.structs import replace

from schedviz.analysis.effects import ScenarioReport
from schedviz.analysis.results import Mode, RunOptions, Summary, Ties, Timing
from schedviz.cluster.messages import Notice
from schedviz.web.clusters.models import Config
from schedviz.web.jobs.lanes import Lane
from schedviz.web.jobs.models import UNFINISHED, Job, Status
from schedviz.web.records import MAX_NAME_LENGTH, Chunk
from schedviz.web.snapshots.models import Snapshot

RUN_FORMAT = 1
"""A Report as JSON in the run's row, and each table as a JSON array in zlib chunks.

Stored runs are decoded into today's Structs, so a field added to one of those needs a default or a new format.
"""


class Report(msgspec.Struct):
    """The small parts of a RunResult."""

    summary: Summary
    metrics: dict[str, float]
    warnings: list[Notice]
    timing: Timing
    filters: list[str]
    kubernetes_version: str
    engine_version: str
    found_config: str | None
    effect: ScenarioReport | None = None
    prices: dict[str, float] = {}
    """The cluster's at the time. A step may have chosen nodes by them, and must choose the same when explained."""
    has_quotas: bool = False


class Run(Job):
    """One simulation of a snapshot. It never changes once it has succeeded."""

    task_name = "schedviz.execute_run"
    can_start = models.Q(snapshot__status=Status.SUCCEEDED)

    snapshot = models.ForeignKey(Snapshot, models.CASCADE, related_name="runs")
    config = models.ForeignKey(Config, models.PROTECT, null=True, related_name="+")
    mode = models.CharField(max_length=16, choices=[(mode, mode) for mode in get_args(Mode)])
    profile = models.CharField(max_length=MAX_NAME_LENGTH, null=True)
    seed = models.BigIntegerField()
    ties = models.CharField(max_length=16, choices=[(ties, ties) for ties in get_args(Ties)])
    kubernetes_version = models.CharField(max_length=MAX_NAME_LENGTH, null=True)
    """The one asked for. The report has the one used."""
    keeps_in_place = models.JSONField(default=list)
    allowed_extenders = models.JSONField(default=list)
    """The server's setting when it was queued."""
    scenario_json = models.BinaryField(null=True)
    """As parsed, never as it was sent: a patch could hold env."""
    is_disposable = models.BooleanField(default=False)
    """Only proposals have asked for it, so it is cancelled once none waits for it."""
    part_of = models.UUIDField(null=True)
    """The same for all that one request started, such as the loss of each zone. For an upload's run, the snapshot."""
    format_version = models.PositiveSmallIntegerField(null=True)
    report_json = models.BinaryField(null=True)

    @classmethod
    def asked_for_by(cls, user_id: int) -> "models.QuerySet[Any, UUID]":
        own = cls.objects.filter(created_by=user_id, status__in=UNFINISHED, is_disposable=False)
        return own.values_list(Coalesce("part_of", "id"), flat=True)

    @property
    def name(self) -> str:
        return self.snapshot.name

    @property
    def lane(self) -> Lane:
        return Lane.BULK if self.is_disposable else Lane.INTERACTIVE

    @property
    def options(self) -> RunOptions:
        """An extender must have been allowed then, for the answers to match, and still be, to be called."""
        allowed = tuple(each for each in self.allowed_extenders if each in settings.ALLOWED_EXTENDERS)
        return replace(msgspec.convert(self, RunOptions, from_attributes=True), allowed_extenders=allowed)

    @property
    def scenario(self) -> list[dict[str, Any]]:
        steps: list[dict[str, Any]] = msgspec.json.decode(self.scenario_json) if self.scenario_json else []
        return steps

    @cached_property
    def report(self) -> Report | None:
        return msgspec.json.decode(self.report_json, type=Report) if self.report_json else None

    @property
    def warnings(self) -> list[Notice]:
        return self.report.warnings if self.report else []


class RunChunk(Chunk):
    run = models.ForeignKey(Run, models.CASCADE, related_name="chunks")
    table = models.CharField(max_length=32)

    class Meta(Chunk.Meta):
        constraints = (models.UniqueConstraint(fields=["run", "table", "position"], name="one_run_chunk"),)
