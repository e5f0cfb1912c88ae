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


class EventFilterSerializer(serializers.Serializer[None]):
    actor = serializers.CharField(max_length=200, required=False, help_text="A user's name.")
    action = serializers.CharField(max_length=200, required=False, help_text="Such as `proposal.approved`.")
    subject_type = serializers.CharField(max_length=200, required=False)
    subject_id = serializers.CharField(max_length=200, required=False)
    since = serializers.DateTimeField(required=False)
    before = serializers.DateTimeField(required=False)
    search = serializers.CharField(max_length=200, required=False, help_text="Part of an actor, action or subject.")
