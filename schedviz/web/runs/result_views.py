"""The routes under a finished run. They answer with the analysis layer's Structs as they are."""

from collections.abc import Sequence
from typing import Any, TypeVar
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.analysis.effects import AffectedPod
from schedviz.analysis.explain import UnknownPod, explain
from schedviz.analysis.queue_order import QueueOrder
from schedviz.analysis.quotas.results import QuotaReport
from schedviz.analysis.results import (
    Explanation,
    GangRow,
    PendingGroup,
    QueuePlace,
    QueueSorter,
    RunningPod,
    WorkloadRow,
)
from schedviz.engine.decision import Decision
from schedviz.web.api.structs import schema_of
from schedviz.web.api.views import validated
from schedviz.web.jobs.views import require_success
from schedviz.web.runs import tables
from schedviz.web.runs.models import Run
from schedviz.web.runs.serializers import AffectedQuery, DecisionQuery, ExplanationQuery, PodQuery, WorkloadQuery
from schedviz.web.runs.services import cached_simulation

PodRow = TypeVar("PodRow", Decision, RunningPod, AffectedPod)


def _matching(rows: list[PodRow], *, namespace: str = "", search: str = "", **equal: str) -> list[PodRow]:
    for field, value in equal.items():
        rows = [row for row in rows if getattr(row, field) == value]
    if namespace:
        rows = [row for row in rows if row.pod.startswith(f"{namespace}/")]
    if text := search.lower():
        rows = [row for row in rows if text in row.pod.lower() or text in (row.node or "").lower()]
    return rows


class ResultView(GenericAPIView[Run]):
    queryset = Run.objects.defer("report_json")
    lookup_field = "id"

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(NotFound(str(exc)) if isinstance(exc, UnknownPod) else exc)

    def finished_run(self) -> Run:
        return require_success(self.get_object())

    def paged(self, rows: Sequence[Any]) -> Response:
        return self.get_paginated_response(self.paginate_queryset(rows))


class CachedResultView(ResultView):
    """For routes that only pass the run to `Table.read` and `cached_simulation`, which seldom need more of it."""

    queryset = Run.objects.only("status", "format_version")


class DecisionsView(CachedResultView):
    @extend_schema(parameters=[DecisionQuery], responses=schema_of(Decision)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The attempts to schedule a pod, in order."""
        query = validated(DecisionQuery, request.query_params)
        return self.paged(_matching(tables.DECISIONS.read(self.finished_run()), **query))


class RunningView(CachedResultView):
    @extend_schema(parameters=[PodQuery], responses=schema_of(RunningPod)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The pods that already ran and were left where they are."""
        query = validated(PodQuery, request.query_params)
        return self.paged(_matching(tables.RUNNING.read(self.finished_run()), **query))


class AffectedView(CachedResultView):
    @extend_schema(parameters=[AffectedQuery], responses=schema_of(AffectedPod)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The pods that the scenario made, evicted, deleted or lost. Those that are missed come first."""
        query = validated(AffectedQuery, request.query_params)
        return self.paged(_matching(tables.AFFECTED.read(self.finished_run()), **query))


class WorkloadsView(CachedResultView):
    @extend_schema(parameters=[WorkloadQuery], responses=schema_of(WorkloadRow)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """For each workload, how many nodes each filter eliminated."""
        text = validated(WorkloadQuery, request.query_params).get("search", "").lower()
        return self.paged([row for row in tables.WORKLOADS.read(self.finished_run()) if text in row.workload.lower()])


class PendingView(CachedResultView):
    @extend_schema(responses=schema_of(PendingGroup)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The pods left without a node, grouped by workload and cause."""
        return self.paged(tables.PENDING.read(self.finished_run()))


class GangsView(CachedResultView):
    @extend_schema(responses=schema_of(GangRow)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """Each gang as the run ends, those that are short first."""
        return self.paged(tables.GANGS.read(self.finished_run()))


def _queue_order(run: Run) -> QueueOrder:
    return cached_simulation(run).queue_order(tables.DECISIONS.read(run))


class QueueView(CachedResultView):
    @extend_schema(parameters=[PodQuery], responses=schema_of(QueuePlace)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The queue's order, and what put each pod behind the one before."""
        query = validated(PodQuery, request.query_params)
        order = _queue_order(self.finished_run())
        page = self.paginate_queryset(_matching(order.attempts, **query)) or ()
        return self.get_paginated_response([order.place_of(each.pod) for each in page])


class SortersView(CachedResultView):
    @extend_schema(responses=schema_of(QueueSorter)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The plugin and the keys that sorted each scheduler's queue."""
        return self.paged(_queue_order(self.finished_run()).sorters)


class QuotasView(CachedResultView):
    @extend_schema(responses=schema_of(QuotaReport))
    def get(self, request: Request, id: UUID) -> Response:
        """Each namespace's ResourceQuotas and LimitRanges with what they refuse, and Kueue's queues with their Jobs."""
        return Response(next(iter(tables.QUOTAS.read(self.finished_run())), QuotaReport([], [])))


class ExplanationView(CachedResultView):
    @extend_schema(parameters=[ExplanationQuery], responses=schema_of(Explanation))
    def get(self, request: Request, id: UUID, namespace: str, name: str) -> Response:
        """Why a pod landed where it did, or nowhere."""
        query = validated(ExplanationQuery, request.query_params)
        run = self.finished_run()
        return Response(explain(cached_simulation(run), tables.DECISIONS.read(run), f"{namespace}/{name}", **query))
