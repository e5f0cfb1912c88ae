from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.analysis.results import RunOptions
from schedviz.web.api.views import signed_in, validated
from schedviz.web.jobs.quota import within_quota
from schedviz.web.jobs.views import CachedJobRows, JobViewSet
from schedviz.web.runs.models import Run
from schedviz.web.runs.serializers import NewRunSerializer, RunQuery, RunSerializer
from schedviz.web.runs.services import create_run


@extend_schema_view(list=extend_schema(parameters=[RunQuery]))
class RunViewSet(CachedJobRows[Run], JobViewSet[Run]):
    """Simulations of the scheduler on a snapshot."""

    queryset = Run.objects.select_related("snapshot", "config").only(
        *(each.name for each in Run._meta.fields), "snapshot__name", "config__name"
    )
    serializer_class = RunSerializer

    def get_queryset(self) -> QuerySet[Run]:
        return super().get_queryset().filter(**validated(RunQuery, self.request.query_params))

    @extend_schema(request=NewRunSerializer, responses={202: RunSerializer})
    def create(self, request: Request) -> Response:
        """Start a run. If the snapshot is still being parsed, the run waits for it."""
        form = validated(NewRunSerializer, request.data)
        given = {name: form.pop(name, None) for name in ("snapshot", "config", "scenario")}
        with within_quota(signed_in(request)):
            run = create_run(created_by=signed_in(request), options=RunOptions(**form), **given)
        return Response(self.get_serializer(run).data, status.HTTP_202_ACCEPTED)
