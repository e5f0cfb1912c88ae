from schedviz.web.celery import app
from schedviz.web.jobs.runner import run_job
from schedviz.web.searches.models import Search
from schedviz.web.searches.services import run_search


@app.task(name=Search.task_name)
def execute_search(job_id: str) -> None:
    run_job(Search, job_id, run_search)
