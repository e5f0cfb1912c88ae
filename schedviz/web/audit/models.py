from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone


class Event(models.Model):
    """One thing that someone did. It holds names and no foreign keys, so that it outlives its actor and subject."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    actor_name = models.CharField(max_length=150, null=True, db_index=True)
    action = models.CharField(max_length=64, db_index=True)
    subject_type = models.CharField(max_length=64)
    subject_id = models.CharField(max_length=64)
    subject_name = models.TextField()
    detail = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ("-id",)
        indexes = (models.Index(fields=("subject_type", "subject_id")),)
