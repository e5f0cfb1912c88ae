"""A raw upload is kept no longer than it is needed."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from schedviz.web.jobs.models import job_ended
from schedviz.web.jobs.recovery import recovering
from schedviz.web.snapshots.models import Snapshot, Upload

ABANDONED_AFTER = timedelta(hours=6)


@receiver(job_ended, sender=Snapshot)
def delete_uploads(job: Snapshot, **_: Any) -> None:
    job.uploads.all().delete()


@receiver(recovering)
def delete_abandoned_uploads(**_: Any) -> None:
    """Those that a web server was receiving when it was killed."""
    Upload.objects.filter(snapshot=None, created_at__lt=timezone.now() - ABANDONED_AFTER).delete()
