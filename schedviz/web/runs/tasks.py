from schedviz.web.celery import app
from schedviz.web.jobs.runner import run_job
from schedviz.web.runs.models import Run
from schedviz.web.runs.services import simulate


@app.task(name=Run.task_name)
def execute_run(run_id: str) -> None:
    run_job(Run, run_id, simulate)
