from rest_framework import status

from schedviz.web.api.exceptions import Conflict
from schedviz.web.jobs.models import Job, Status
from schedviz.web.jobs.services import J


def require_success(job: J) -> J:
    """For routes that serve what a job made."""
    if job.status != Status.SUCCEEDED:
        raise Conflict(f"This {job._meta.verbose_name} has no result: its status is {job.status}.")
    return job


def polling_status(job: Job) -> int:
    """For routes that start a job on the first request, and are asked again until it ends."""
    return status.HTTP_200_OK if job.has_ended else status.HTTP_202_ACCEPTED
