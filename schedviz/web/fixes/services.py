import msgspec

from schedviz.analysis.fixes.search import find_fixes
from schedviz.web.accounts.models import User
from schedviz.web.fixes.models import FixSearch
from schedviz.web.jobs.models import Status
from schedviz.web.jobs.runner import Product, Progress
from schedviz.web.jobs.services import advance, enqueue
from schedviz.web.runs import tables
from schedviz.web.runs.models import Run
from schedviz.web.runs.services import cached_simulation


def ask_for_fixes(run: Run, pod: str, *, asked_by: User, retry: bool = False) -> FixSearch | None:
    """The pod's search, queued if there is none yet. None if the run has no such pod."""
    search = FixSearch.objects.filter(run=run, pod=pod).first() if "\0" not in pod else None
    if search is None:
        if not any(row.pod == pod for table in (tables.DECISIONS, tables.RUNNING) for row in table.read(run)):
            return None
        # Of requests that race, the unique constraint lets one create it.
        search, is_new = FixSearch.objects.get_or_create(run=run, pod=pod, defaults={"created_by": asked_by})
        if is_new:
            enqueue(search)
    elif retry and search.status == Status.FAILED:
        if advance(search, status=Status.QUEUED, progress=0, attempts=0, error=None, ended_at=None):
            enqueue(search)
        else:
            search.refresh_from_db()
    return search


def search_fixes(search: FixSearch, progress: Progress) -> Product:
    run = search.run
    found = find_fixes(cached_simulation(run), tables.DECISIONS.read(run), search.pod, progress.stage(0.1, 1))
    return Product(fields={"found_json": msgspec.json.encode(found)}, rows=[])
