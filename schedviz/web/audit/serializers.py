from rest_framework import serializers

from schedviz.web.audit.models import Event


class EventSerializer(serializers.ModelSerializer[Event]):
    detail = serializers.DictField(read_only=True)

    class Meta:
        model = Event
        fields = read_only_fields = (
            "id",
            "at",
            "actor_name",
            "action",
            "subject_type",
            "subject_id",
            "subject_name",
            "detail",
        )
