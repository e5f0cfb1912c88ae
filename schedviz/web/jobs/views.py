from schedviz.web.api.exceptions import Conflict
from schedviz.web.jobs.models import Status
from schedviz.web.jobs.services import J


def require_success(job: J) -> J:
    """For routes that serve what a job made."""
    if job.status != Status.SUCCEEDED:
        raise Conflict(f"This {job._meta.verbose_name} has no result: its status is {job.status}.")
    return job
