from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.web.api.cached_rows import CachedRows
from schedviz.web.api.exceptions import Conflict
from schedviz.web.api.views import RecordViewSet, signed_in
from schedviz.web.audit.services import record
from schedviz.web.jobs.cancelling import cancel_as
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


class CachedJobRows(CachedRows[J]):
    def is_settled(self, row: J) -> bool:
        return row.status == Status.SUCCEEDED


class JobViewSet(RecordViewSet[J]):
    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, id: str) -> Response:
        """Stop it, and whatever waits for it. For the person who started it, or an admin."""
        job = self.get_object()
        with transaction.atomic():
            cancel_as(signed_in(request), job)
            record(signed_in(request), f"{job._meta.model_name}.cancelled", job)
        return Response(self.get_serializer(job).data)
