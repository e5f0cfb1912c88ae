"""Puts the generated cluster through the same path as any upload."""

from django.db import transaction

from schedviz.demo import demo_dump
from schedviz.web.jobs.models import Status
from schedviz.web.runs.models import Run
from schedviz.web.runs.services import create_run
from schedviz.web.snapshots.services import create_snapshot
from schedviz.web.snapshots.uploads import UploadWriter

_NAME = "Demo cluster"


@transaction.atomic
def ensure_demo_run() -> Run:
    """The demo's run, queued now unless an earlier start made it. It alone was created by no user."""
    earlier = Run.objects.filter(snapshot__name=_NAME, created_by=None).exclude(status=Status.FAILED).first()
    if earlier:
        return earlier
    writer = UploadWriter("demo.json")
    writer.write(demo_dump())
    writer.flush()
    return create_run(created_by=None, snapshot=create_snapshot(created_by=None, uploads=[writer.upload], name=_NAME))
