from rest_framework import status
from rest_framework.exceptions import PermissionDenied

from schedviz.web.accounts.models import Role, User
from schedviz.web.api.exceptions import Conflict
from schedviz.web.jobs.models import Job, Status
from schedviz.web.jobs.services import J, cancel


def require_success(job: J) -> J:
    """For routes that serve what a job made."""
    if job.status != Status.SUCCEEDED:
        raise Conflict(f"This {job._meta.verbose_name} has no result: its status is {job.status}.")
    return job


def polling_status(job: Job) -> int:
    """For routes that start a job on the first request, and are asked again until it ends."""
    return status.HTTP_200_OK if job.has_ended else status.HTTP_202_ACCEPTED


def may_cancel(job: Job, user: User) -> bool:
    return user.role == Role.ADMIN or (user.role != Role.VIEWER and job.created_by_id == user.id)


def cancel_as(user: User, job: Job) -> None:
    """For a `cancel/` route."""
    if not may_cancel(job, user):
        raise PermissionDenied("Only the person who started this, or an admin, can cancel it.")
    if not cancel(job):
        raise Conflict("This has ended already, so it cannot be cancelled.")
