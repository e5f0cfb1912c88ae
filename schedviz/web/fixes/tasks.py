from schedviz.web.celery import app
from schedviz.web.fixes.models import FixSearch
from schedviz.web.fixes.services import search_fixes
from schedviz.web.jobs.runner import run_job


@app.task(name=FixSearch.task_name)
def execute_fix_search(search_id: str) -> None:
    run_job(FixSearch, search_id, search_fixes)
