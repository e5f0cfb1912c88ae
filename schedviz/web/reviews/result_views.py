"""The routes that serve one revision of a proposal: its long lists, its diff and its files."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from schedviz.analysis.comparison.markdown import to_markdown
from schedviz.analysis.comparison.results import Move, WorkloadChange
from schedviz.engine.config.difference import ConfigDiff
from schedviz.engine.config.export import as_config_map, as_v1_file
from schedviz.web.api.structs import schema_of
from schedviz.web.api.views import validated
from schedviz.web.clusters.contents import difference
from schedviz.web.jobs.views import require_success
from schedviz.web.reviews import tables
from schedviz.web.reviews.forms import ExportQuery, MoveQuery, PairQuery, RevisionQuery, WorkloadChangeQuery
from schedviz.web.reviews.models import Pair, Proposal, Revision
from schedviz.web.reviews.standing import Standing

_LONGEST_FILE_STEM = 60


class RevisionView(GenericAPIView[Proposal]):
    queryset = Proposal.objects.all()
    lookup_field = "id"

    def revision(self, query: dict[str, Any]) -> Revision:
        proposal = self.get_object()
        revision = proposal.revisions.filter(number=query.get("revision") or proposal.latest.number).first()
        if revision is None:
            raise NotFound(f"This proposal has no revision {query['revision']}.")
        return revision

    def pair(self, query: dict[str, Any]) -> Pair:
        pairs = require_success(self.revision(query)).pairs.all()
        pair = (pairs.filter(snapshot=query["snapshot"]) if "snapshot" in query else pairs).first()
        if pair is None:
            raise NotFound("That snapshot is not one of this revision's.")
        return pair

    def paged(self, rows: list[Any], query: dict[str, Any], searched: tuple[str, ...]) -> Response:
        for field in query.keys() & {"pod", "workload"}:
            rows = [row for row in rows if getattr(row, field) == query[field]]
        if text := query.get("search", "").lower():
            rows = [row for row in rows if any(text in getattr(row, field).lower() for field in searched)]
        return self.get_paginated_response(self.paginate_queryset(rows))


class MovesView(RevisionView):
    @extend_schema(parameters=[MoveQuery], responses=schema_of(Move)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The pods that the two replays of the first seed put on different nodes."""
        query = validated(MoveQuery, request.query_params)
        return self.paged(tables.MOVES.read(self.pair(query)), query, ("pod", "from_", "to"))


class WorkloadsView(RevisionView):
    @extend_schema(parameters=[WorkloadChangeQuery], responses=schema_of(WorkloadChange)(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        """The workloads for which something changes, the worst hit first."""
        query = validated(WorkloadChangeQuery, request.query_params)
        return self.paged(tables.WORKLOADS.read(self.pair(query)), query, ("workload",))


class DiffView(RevisionView):
    @extend_schema(parameters=[RevisionQuery], responses=schema_of(ConfigDiff))
    def get(self, request: Request, id: UUID) -> Response:
        """From the base to the proposed configuration. Formatting is no change."""
        revision = self.revision(validated(RevisionQuery, request.query_params))
        return Response(difference(revision.base, revision.proposed))


class FileView(RevisionView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client that asks for the file's own type is not refused for want of a renderer."""
        return super().perform_content_negotiation(request, force=True)


class MarkdownView(FileView):
    @extend_schema(parameters=[PairQuery], responses={(200, "text/markdown"): OpenApiTypes.STR})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """One snapshot's comparison, as a comment for a pull request."""
        pair = self.pair(validated(PairQuery, request.query_params))
        judged = Standing(pair.revision.proposal).comparisons(pair.revision)[pair.position]
        whole = msgspec.structs.replace(judged, moved=tables.MOVES.read(pair), workloads=tables.WORKLOADS.read(pair))
        return HttpResponse(to_markdown(whole), content_type="text/markdown; charset=utf-8")


class ExportView(FileView):
    @extend_schema(parameters=[ExportQuery], responses={(200, "application/yaml"): OpenApiTypes.STR})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The proposed configuration as a v1 file, or in a ConfigMap. It is served in any state."""
        query = validated(ExportQuery, request.query_params)
        revision = self.revision(query)
        stem = slugify(revision.proposal.title)[:_LONGEST_FILE_STEM].strip("-") or "scheduler-config"
        if query.get("as") == "configmap":
            text, stem = as_config_map(revision.proposed.text, _earlier_texts(revision)), f"{stem}-configmap"
        else:
            text = as_v1_file(revision.proposed.text)
        disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.yaml")
        return HttpResponse(text, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition})


def _earlier_texts(revision: Revision) -> Iterator[str]:
    """The sliders and the editor give a bare file, though the cluster may keep it in a ConfigMap."""
    yield revision.base.text
    if cluster := revision.proposal.cluster:
        yield from cluster.history.filter(config__text__contains="ConfigMap").values_list("config__text", flat=True)
