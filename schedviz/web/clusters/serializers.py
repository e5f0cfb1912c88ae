from rest_framework import serializers

from schedviz.cluster.messages import Notice
from schedviz.web.api.fields import reference
from schedviz.web.api.structs import StructField
from schedviz.web.clusters.models import Cluster, Config
from schedviz.web.records import MAX_NAME_LENGTH


class ConfigSerializer(serializers.ModelSerializer[Config]):
    profiles = StructField(list[str])
    warnings = StructField(list[Notice])

    class Meta:
        model = Config
        fields = read_only_fields = ("id", "name", "text", "profiles", "warnings", "created_at")


class NewConfigSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    text = serializers.CharField(trim_whitespace=False, help_text="A KubeSchedulerConfiguration, as YAML or JSON.")


class ClusterSerializer(serializers.ModelSerializer[Cluster]):
    class Meta:
        model = Cluster
        fields = read_only_fields = ("id", "name", "config", "created_at")


class NewClusterSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    config = reference(Config, required=False, allow_null=True)
