from typing import Any

from django.dispatch import receiver

from schedviz.web.audit.services import record
from schedviz.web.jobs.models import Status, job_ended
from schedviz.web.jobs.services import fail
from schedviz.web.runs.services import unreadable
from schedviz.web.searches.models import Search
from schedviz.web.searches.services import start_next, store_trial
from schedviz.web.snapshots.models import Snapshot


@receiver(job_ended, sender=Snapshot)
def release_waiting_searches(job: Snapshot, **_: Any) -> None:
    for search in job.searches.filter(status=Status.QUEUED):
        if job.status == Status.SUCCEEDED:
            start_next()
        else:
            fail(search, unreadable(job))


@receiver(job_ended, sender=Search)
def store_winner_and_go_on(job: Search, **_: Any) -> None:
    if result := job.result:
        job.winner = store_trial(job, job.trials[result.winner], job.created_by)
        job.save(update_fields=["winner"])
        record(None, "search.finished", job, finding=result.finding, config=job.winner.id, config_name=job.winner.name)
    start_next()
