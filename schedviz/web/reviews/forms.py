"""What requests about proposals may say."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from schedviz.analysis.metrics import METRICS
from schedviz.web.clusters.fields import ConfigField, RequirementsField
from schedviz.web.records import MAX_NAME_LENGTH
from schedviz.web.reviews.models import State, Verdict
from schedviz.web.reviews.revisions import scenario_as_json
from schedviz.web.runs.serializers import SchedulingOptionsSerializer
from schedviz.web.snapshots.models import Snapshot

MAX_SNAPSHOTS = 10
MAX_SEEDS = 20
MAX_TEXT_LENGTH = 20_000
_MAX_POD_LENGTH = 63 + 1 + 253


def _revision_field(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**31 - 1, required=False, help_text=help_text)


def _snapshots_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.UUIDField(), allow_empty=False, max_length=MAX_SNAPSHOTS, **options)


class NewProposalSerializer(SchedulingOptionsSerializer):
    title = serializers.CharField(max_length=MAX_NAME_LENGTH)
    description = serializers.CharField(max_length=MAX_TEXT_LENGTH, required=False, allow_blank=True)
    proposed = ConfigField()
    base = ConfigField("Null is the cluster's current one.", required=False, allow_null=True)
    snapshots = _snapshots_field()
    requirements = RequirementsField(required=False, help_text="In addition to the cluster's.")
    seeds = serializers.IntegerField(min_value=1, max_value=MAX_SEEDS, required=False)

    def validate_snapshots(self, ids: list[UUID]) -> list[UUID]:
        for unknown in set(ids) - set(Snapshot.objects.filter(id__in=ids).values_list("id", flat=True)):
            raise serializers.ValidationError(f"There is no snapshot with the id {unknown}.")
        return list(dict.fromkeys(ids))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "scenario" in attrs:
            attrs["scenario_json"] = scenario_as_json(attrs.pop("scenario"))
        return attrs


class ProposalChangeSerializer(NewProposalSerializer):
    title = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    proposed = ConfigField(required=False)
    snapshots = _snapshots_field(required=False)
    state = serializers.ChoiceField([State.APPLIED.value, State.CLOSED.value, State.OPEN.value], required=False)
    recompute = serializers.BooleanField(required=False, help_text="Start a revision even if nothing else does.")
    rebase = serializers.BooleanField(
        required=False, help_text="If it is stale, make the same change to the cluster's current configuration."
    )
    revision = _revision_field("409 if this is no longer the latest.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("rebase") and attrs.keys() & {"base", "proposed"}:
            raise serializers.ValidationError({"rebase": "This sets `base` and `proposed`, so send neither with it."})
        return super().validate(attrs)


class NewReviewSerializer(serializers.Serializer[None]):
    verdict = serializers.ChoiceField(Verdict.values)
    body = serializers.CharField(
        max_length=MAX_TEXT_LENGTH, required=False, allow_blank=True, trim_whitespace=False, help_text="Markdown."
    )
    pod = serializers.CharField(max_length=_MAX_POD_LENGTH, required=False, allow_null=True, help_text="NS/NAME")
    metric = serializers.ChoiceField(list(METRICS), required=False, allow_null=True)
    snapshot = serializers.UUIDField(required=False, allow_null=True, help_text="Where that pod or metric is.")
    revision = _revision_field("409 if this is no longer the latest.")

    def validate_pod(self, pod: str | None) -> str | None:
        if pod and not all(pod.partition("/")):
            raise serializers.ValidationError("Name the pod as NS/NAME.")
        return pod

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["verdict"] == Verdict.COMMENT and not attrs.get("body", "").strip():
            raise serializers.ValidationError({"body": "A comment needs some text."})
        return attrs


class ProposalQuery(serializers.Serializer[None]):
    state = serializers.ListField(child=serializers.ChoiceField(State.values, allow_blank=True), required=False)
    cluster = serializers.UUIDField(required=False)
    search = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, help_text="In the title or description.")


class RevisionQuery(serializers.Serializer[None]):
    revision = _revision_field("By default the latest.")


class ExportQuery(RevisionQuery):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return super().get_fields() | {"as": serializers.ChoiceField(["yaml", "configmap"], required=False)}


class PairQuery(RevisionQuery):
    snapshot = serializers.UUIDField(required=False, help_text="By default the first.")


class WorkloadChangeQuery(PairQuery):
    workload = serializers.CharField(required=False, help_text="KIND/NS/NAME")
    search = serializers.CharField(required=False, help_text="Part of a name, in any case.")


class MoveQuery(WorkloadChangeQuery):
    pod = serializers.CharField(required=False, help_text="NS/NAME")
