from schedviz.web.celery import app
from schedviz.web.jobs.runner import run_job
from schedviz.web.weights.models import InfluenceJob
from schedviz.web.weights.services import count_influence


@app.task(name=InfluenceJob.task_name)
def execute_influence(job_id: str) -> None:
    run_job(InfluenceJob, job_id, count_influence)
