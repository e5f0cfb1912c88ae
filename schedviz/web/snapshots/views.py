from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.cluster.limits import INPUT_BYTES
from schedviz.web.api.codec import JSONParser
from schedviz.web.api.exceptions import TooLarge
from schedviz.web.api.views import signed_in, validated
from schedviz.web.jobs.models import Status
from schedviz.web.jobs.quota import within_quota
from schedviz.web.jobs.views import CachedJobRows, JobViewSet, require_success
from schedviz.web.runs.models import Run
from schedviz.web.runs.services import create_run
from schedviz.web.snapshots.models import Snapshot
from schedviz.web.snapshots.receiving import UploadParser, receiving
from schedviz.web.snapshots.serializers import (
    NewSnapshotSerializer,
    SnapshotChangeSerializer,
    SnapshotQuery,
    SnapshotSerializer,
)
from schedviz.web.snapshots.services import create_snapshot, delete_snapshot, file_snapshot

# Not a what-if's baseline or the loss of a zone, which only fill in another run's page.
_STANDS_ALONE = Q(part_of=None) | Q(part_of=F("snapshot"))
_RUNS_TO_OPEN = (
    Run.objects.filter(_STANDS_ALONE, snapshot=OuterRef("id"), snapshot__status=Status.SUCCEEDED)
    .order_by("is_disposable", *Run.Meta.ordering)  # A proposal's replays last, since nobody asked for them.
    .values("id")
)


@extend_schema_view(list=extend_schema(parameters=[SnapshotQuery]))
class SnapshotViewSet(CachedJobRows[Snapshot], mixins.DestroyModelMixin, JobViewSet[Snapshot]):
    """Uploaded clusters. Deleting one deletes its runs, and is refused if a proposal refers to it."""

    queryset = Snapshot.objects.select_related("cluster").annotate(latest_run=Subquery(_RUNS_TO_OPEN[:1]))
    serializer_class = SnapshotSerializer
    parser_classes = (UploadParser,)
    row_version = ("cluster", "latest_run")

    def get_parsers(self) -> list[BaseParser]:
        # There is no request while the schema is generated.
        return [JSONParser()] if self.request and self.request.method == "PATCH" else super().get_parsers()

    def get_queryset(self) -> QuerySet[Snapshot]:
        return super().get_queryset().filter(**validated(SnapshotQuery, self.request.query_params))

    @extend_schema(request=NewSnapshotSerializer, responses={202: SnapshotSerializer})
    def create(self, request: Request) -> Response:
        """Upload dumps or manifests, for a worker to parse."""
        # Django reads no further than this header says, so the refusal need not wait for the body.
        if int(request.META.get("CONTENT_LENGTH") or 0) > INPUT_BYTES.most:
            raise TooLarge(INPUT_BYTES.most)
        with receiving(request):
            form = validated(NewSnapshotSerializer, request.data)
            with within_quota(signed_in(request)):
                snapshot = create_snapshot(
                    created_by=signed_in(request),
                    uploads=[file.upload for file in form["file"]],
                    name=form.get("name", ""),
                    cluster=form.get("cluster"),
                )
                if form.get("run"):
                    create_run(
                        created_by=signed_in(request), snapshot=snapshot, config=form.get("config"), part_of=snapshot.id
                    )
        return Response(self.get_serializer(snapshot).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request={"application/json": SnapshotChangeSerializer})
    def partial_update(self, request: Request, id: str) -> Response:
        """File the snapshot under a cluster, unless a proposal refers to it."""
        file_snapshot(self.get_object(), by=signed_in(request), **validated(SnapshotChangeSerializer, request.data))
        return self.retrieve(request)

    def perform_destroy(self, instance: Snapshot) -> None:
        delete_snapshot(instance, by=signed_in(self.request))

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def download(self, request: Request, id: str) -> StreamingHttpResponse:
        """What was stored, as a v1 List that the command line reads."""
        snapshot = require_success(self.get_object())
        file_name = f"{slugify(snapshot.name.removesuffix('.json')) or 'snapshot'}.json"
        return StreamingHttpResponse(
            snapshot.content(),
            content_type="application/json",
            headers={"Content-Disposition": content_disposition_header(as_attachment=True, filename=file_name)},
        )
