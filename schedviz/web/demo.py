"""Puts the generated cluster through the same path as any upload."""

from django.db import transaction

from schedviz.analysis.results import RunOptions
from schedviz.analysis.weights.presets import with_preset
from schedviz.cluster.objects.pod import DEFAULT_SCHEDULER
from schedviz.demo import demo_dump
from schedviz.engine.config import default_config
from schedviz.engine.config.writing import to_yaml
from schedviz.web.clusters.services import create_config
from schedviz.web.jobs.models import Status
from schedviz.web.runs.models import Run
from schedviz.web.runs.services import create_run
from schedviz.web.snapshots.services import create_snapshot
from schedviz.web.snapshots.uploads import UploadWriter

_NAME = "Demo cluster"


@transaction.atomic
def ensure_demo_run() -> Run:
    """The demo's run, queued now unless an earlier start made it. The demo's alone were created by no user."""
    runs = Run.objects.filter(snapshot__name=_NAME, created_by=None, mode="pending")
    if earlier := runs.exclude(status=Status.FAILED).first():
        return earlier
    writer = UploadWriter("demo.json")
    writer.write(demo_dump())
    writer.flush()
    snapshot = create_snapshot(created_by=None, uploads=[writer.upload], name=_NAME)
    packing = to_yaml(with_preset(default_config(), DEFAULT_SCHEDULER, "pack"))
    # Two replays, for the heatmap to show the difference between.
    for config in (None, create_config(created_by=None, name="Pack", text=packing)):
        create_run(created_by=None, snapshot=snapshot, config=config, options=RunOptions(mode="replay"))
    return create_run(created_by=None, snapshot=snapshot)
