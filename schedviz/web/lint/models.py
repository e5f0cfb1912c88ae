from django.db import models

from schedviz.web.snapshots.models import Snapshot


class StoredSurvey(models.Model):
    """A snapshot's `Survey` as JSON, made by the worker that parsed it. Apart, to keep lists of snapshots light."""

    snapshot = models.OneToOneField(Snapshot, models.CASCADE, primary_key=True, related_name="+")
    data = models.BinaryField()
