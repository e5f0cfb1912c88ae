from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.web.api.views import RecordViewSet, signed_in, validated
from schedviz.web.clusters.models import Cluster, Config
from schedviz.web.clusters.serializers import (
    ClusterSerializer,
    ConfigSerializer,
    NewClusterSerializer,
    NewConfigSerializer,
)
from schedviz.web.clusters.services import create_cluster, create_config


class ConfigViewSet(RecordViewSet[Config]):
    """Scheduler configurations."""

    queryset = Config.objects.all()
    serializer_class = ConfigSerializer

    @extend_schema(request=NewConfigSerializer)
    def create(self, request: Request) -> Response:
        config = create_config(created_by=signed_in(request), **validated(NewConfigSerializer, request.data))
        return Response(ConfigSerializer(config).data, status.HTTP_201_CREATED)


class ClusterViewSet(RecordViewSet[Cluster]):
    """Named clusters, each with the configuration that its snapshots run under by default."""

    queryset = Cluster.objects.all()
    serializer_class = ClusterSerializer

    @extend_schema(request=NewClusterSerializer)
    def create(self, request: Request) -> Response:
        cluster = create_cluster(created_by=signed_in(request), **validated(NewClusterSerializer, request.data))
        return Response(ClusterSerializer(cluster).data, status.HTTP_201_CREATED)
