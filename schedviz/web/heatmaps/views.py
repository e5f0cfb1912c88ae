from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.analysis.heatmap import nodes, results
from schedviz.analysis.heatmap.build import heatmap
from schedviz.analysis.heatmap.gpus import gpus
from schedviz.analysis.heatmap.numa import HeatmapNuma, numa
from schedviz.analysis.heatmap.replicas import replicas, workloads
from schedviz.analysis.heatmap.usage import usage
from schedviz.web.api.structs import schema_of
from schedviz.web.api.views import validated
from schedviz.web.runs import tables
from schedviz.web.runs.result_views import CachedResultView
from schedviz.web.runs.serializers import WorkloadQuery
from schedviz.web.runs.services import cached_simulation

Query = serializers.Serializer[None]


class GroupQuery(Query):
    group_by = serializers.CharField(required=False, help_text="A node label. By default, the zone.")


class ResourceQuery(Query):
    resource = serializers.CharField(required=False, help_text="By default, cpu.")


class HeatmapQuery(GroupQuery, ResourceQuery):
    pass


class TopologyQuery(GroupQuery):
    then_by = serializers.CharField(required=False, help_text="A second node label.")


class UsageQuery(Query):
    resource = serializers.ChoiceField(["cpu", "memory", "gpu"], required=False, help_text="By default, cpu.")


class ReplicasQuery(Query):
    workload = serializers.CharField(help_text="KIND/NS/NAME")


class NodeQuery(Query):
    name = serializers.CharField()


class _RunView(CachedResultView):
    def answer(self, build: Callable[..., Struct], form: type[Query] = Query) -> Response:
        query = validated(form, self.request.query_params)
        run = self.finished_run()
        return Response(build(cached_simulation(run), tables.DECISIONS.read(run), **query))


class HeatmapView(_RunView):
    @extend_schema(parameters=[HeatmapQuery], responses=schema_of(results.Heatmap))
    def get(self, request: Request, id: UUID) -> Response:
        """How full each node is after the run."""
        return self.answer(heatmap, HeatmapQuery)


class TopologyView(_RunView):
    @extend_schema(parameters=[TopologyQuery], responses=schema_of(results.HeatmapTopology))
    def get(self, request: Request, id: UUID) -> Response:
        """The nodes with their values of one or two labels, in the order that the other heatmap routes use."""
        return self.answer(nodes.topology, TopologyQuery)


class RequestsView(_RunView):
    @extend_schema(parameters=[ResourceQuery], responses=schema_of(results.HeatmapRequests))
    def get(self, request: Request, id: UUID) -> Response:
        """What each node's pods request of a resource, at every step."""
        return self.answer(nodes.requests, ResourceQuery)


class ReplicasView(_RunView):
    @extend_schema(parameters=[ReplicasQuery], responses=schema_of(results.HeatmapReplicas))
    def get(self, request: Request, id: UUID) -> Response:
        """One workload's replicas by node, and the skew of its spread constraints, at every step."""
        return self.answer(replicas, ReplicasQuery)


class GpusView(_RunView):
    @extend_schema(responses=schema_of(results.HeatmapGpus))
    def get(self, request: Request, id: UUID) -> Response:
        """GPUs that are held, free and stranded, and the GPU pods that still fit, at every step."""
        return self.answer(gpus)


class NumaView(_RunView):
    @extend_schema(parameters=[ResourceQuery], responses=schema_of(HeatmapNuma))
    def get(self, request: Request, id: UUID) -> Response:
        """Who holds a resource in each NUMA zone, at every step."""
        return self.answer(numa, ResourceQuery)


class NodeView(_RunView):
    @extend_schema(parameters=[NodeQuery], responses=schema_of(results.HeatmapNodeDetail))
    def get(self, request: Request, id: UUID) -> Response:
        """One node's labels, taints and pods."""
        return self.answer(nodes.node_detail, NodeQuery)


class UsageView(CachedResultView):
    @extend_schema(parameters=[UsageQuery], responses=schema_of(results.HeatmapUsage))
    def get(self, request: Request, id: UUID) -> Response:
        """What each node was really using when the dump was taken."""
        query = validated(UsageQuery, request.query_params)
        return Response(usage(cached_simulation(self.finished_run()).cluster, **query))


class WorkloadsView(CachedResultView):
    @extend_schema(parameters=[WorkloadQuery], responses=schema_of(results.WorkloadSize)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """Every workload, running or pending, the largest first."""
        query = validated(WorkloadQuery, request.query_params)
        return self.paged(workloads(cached_simulation(self.finished_run()), **query))
