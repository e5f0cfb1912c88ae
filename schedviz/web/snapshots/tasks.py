from schedviz.web.celery import app
from schedviz.web.jobs.runner import run_job
from schedviz.web.snapshots.models import Snapshot
from schedviz.web.snapshots.services import parse_uploads


@app.task(name=Snapshot.task_name)
def parse_snapshot(snapshot_id: str) -> None:
    run_job(Snapshot, snapshot_id, parse_uploads)
