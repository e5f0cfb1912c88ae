from typing import Any, get_args
from uuid import UUID

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from schedviz.analysis.results import Ties
from schedviz.cluster.messages import Notice
from schedviz.web.api.structs import StructField
from schedviz.web.api.views import signed_in
from schedviz.web.clusters.fields import author_field
from schedviz.web.jobs.models import Status
from schedviz.web.reviews.models import Proposal, Review, Revision, State
from schedviz.web.reviews.results import Allowed, ComparisonSummary, JudgedRequirement, SnapshotComparison
from schedviz.web.reviews.rules import Action, refusals
from schedviz.web.reviews.standing import Standing

_SHARE_OF_REPLAYS = 0.8


class _RevisionFields(serializers.Serializer[Any]):
    """Those that a proposal shows of its latest revision."""

    def revision_of(self, instance: Any) -> Revision:
        revision: Revision = instance.revision if isinstance(instance, Standing) else instance
        return revision

    status = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()

    @extend_schema_field(serializers.ChoiceField(Status.values))
    def get_status(self, instance: Any) -> str:
        revision = self.revision_of(instance)
        has_begun = not revision.has_ended and any(part.status != Status.QUEUED for part in revision.parts())
        return Status.RUNNING.value if has_begun else revision.status

    def get_progress(self, instance: Any) -> float:
        revision = self.revision_of(instance)
        replayed = sum(part.progress for part in revision.parts()) / len(revision.parts())
        return round(_SHARE_OF_REPLAYS * replayed + (1 - _SHARE_OF_REPLAYS) * revision.progress, 3)


def _comparisons(standing: Standing, revision: Revision) -> list[SnapshotComparison]:
    judged = standing.comparisons(revision)
    return [
        SnapshotComparison(
            pair.snapshot_id,
            pair.snapshot.name,
            pair.base_run_id,
            pair.proposed_run_id,
            msgspec.convert(judged[pair.position], ComparisonSummary, from_attributes=True) if judged else None,
            revision.conclusions[pair.position].counts if judged else None,
        )
        for pair in revision.pairs.all()
    ]


class ProposalRowSerializer(_RevisionFields):
    """Given a Proposal, it shows its Standing."""

    id = serializers.UUIDField(source="proposal.id")
    title = serializers.CharField(source="proposal.title")
    author = serializers.CharField(source="proposal.created_by.name", allow_null=True)
    created_at = serializers.DateTimeField(source="proposal.created_at")
    updated_at = serializers.DateTimeField(source="proposal.updated_at", help_text="Also moved by each review.")
    cluster = serializers.UUIDField(source="proposal.cluster_id", allow_null=True)
    cluster_name = serializers.CharField(source="cluster.name", allow_null=True)
    state = serializers.ChoiceField(State.values)
    stale = serializers.BooleanField(help_text="Its base is not what its cluster now has.")
    error = serializers.CharField(source="revision.error", allow_null=True)
    revision = serializers.IntegerField(source="revision.number")
    base = serializers.UUIDField(source="revision.base_id")
    base_name = serializers.CharField(source="revision.base.name")
    proposed = serializers.UUIDField(source="revision.proposed_id")
    proposed_name = serializers.CharField(source="revision.proposed.name")
    snapshots = serializers.SerializerMethodField()
    approvals = serializers.IntegerField()
    approvals_needed = serializers.IntegerField(source="terms.approvals_needed")
    requirements = StructField(list[JudgedRequirement])
    verdict = serializers.SerializerMethodField(help_text="That of the first snapshot. Empty until it is known.")

    def to_representation(self, instance: Proposal) -> dict[str, Any]:
        return super().to_representation(Standing(instance))

    def get_snapshots(self, standing: Standing) -> list[UUID]:
        return [pair.snapshot_id for pair in standing.revision.pairs.all()]

    def get_verdict(self, standing: Standing) -> list[str]:
        return conclusions[0].comparison.verdict if (conclusions := standing.revision.conclusions) else []


class ProposalSerializer(ProposalRowSerializer):
    description = serializers.CharField(source="proposal.description", help_text="Markdown.")
    seeds = serializers.IntegerField(source="revision.seeds")
    profile = serializers.CharField(source="revision.profile", allow_null=True)
    ties = serializers.ChoiceField(get_args(Ties), source="revision.ties")
    kubernetes_version = serializers.CharField(source="revision.kubernetes_version", allow_null=True)
    scenario = StructField(list[dict[str, Any]], source="revision.scenario")
    own_requirements = StructField(list[str], source="revision.requirements", help_text="As they were posted.")
    approved_by = StructField(list[str], source="terms.approved_by")
    changes_requested_by = StructField(list[str], source="terms.changes_requested_by")
    blockers = StructField(list[str], help_text="What keeps it from being approved or applied.")
    warnings = StructField(list[Notice], help_text="About the change itself. Each comparison has its own too.")
    allowed = serializers.SerializerMethodField()
    refusals = serializers.SerializerMethodField(help_text="For each action that is not allowed, why.")
    comparisons = serializers.SerializerMethodField()

    def get_refusals(self, standing: Standing) -> dict[str, str]:
        return refusals(signed_in(self.context["request"]), standing)

    @extend_schema_field(StructField(Allowed))
    def get_allowed(self, standing: Standing) -> Allowed:
        refused = self.get_refusals(standing)
        return Allowed(**{action: action not in refused for action in get_args(Action)})

    @extend_schema_field(StructField(list[SnapshotComparison]))
    def get_comparisons(self, standing: Standing) -> list[SnapshotComparison]:
        return _comparisons(standing, standing.revision)


class RevisionSerializer(_RevisionFields):
    """Its context holds the proposal's `standing`."""

    number = serializers.IntegerField()
    author = author_field()
    created_at = serializers.DateTimeField()
    error = serializers.CharField(allow_null=True)
    base = serializers.UUIDField(source="base_id")
    base_name = serializers.CharField(source="base.name")
    proposed = serializers.UUIDField(source="proposed_id")
    proposed_name = serializers.CharField(source="proposed.name")
    comparisons = serializers.SerializerMethodField()

    @extend_schema_field(StructField(list[SnapshotComparison]))
    def get_comparisons(self, revision: Revision) -> list[SnapshotComparison]:
        return _comparisons(self.context["standing"], revision)


class ReviewSerializer(serializers.ModelSerializer[Review]):
    author = author_field()
    revision = serializers.IntegerField(source="revision.number", read_only=True)

    class Meta:
        model = Review
        fields = read_only_fields = (
            *("id", "author", "created_at", "revision", "verdict", "body"),
            *("pod", "metric", "snapshot"),
        )
