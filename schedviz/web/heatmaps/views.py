from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.analysis.heatmap.build import heatmap
from schedviz.analysis.heatmap.results import Heatmap
from schedviz.web.api.structs import schema_of
from schedviz.web.api.views import validated
from schedviz.web.runs import tables
from schedviz.web.runs.result_views import ResultView
from schedviz.web.runs.services import cached_simulation


class HeatmapQuery(serializers.Serializer[None]):
    group_by = serializers.CharField(required=False, help_text="A node label. By default, the zone.")
    resource = serializers.CharField(required=False, help_text="By default, cpu.")


class HeatmapView(ResultView):
    @extend_schema(parameters=[HeatmapQuery], responses=schema_of(Heatmap))
    def get(self, request: Request, id: UUID) -> Response:
        """How full each node is after the run."""
        query = validated(HeatmapQuery, request.query_params)
        run = self.finished_run()
        return Response(heatmap(cached_simulation(run), tables.DECISIONS.read(run), **query))
