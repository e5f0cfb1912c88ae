from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from schedviz.analysis.lint.config import unusable
from schedviz.analysis.lint.reports import config_findings, lint, pod_findings
from schedviz.analysis.lint.results import Findings, LintReport
from schedviz.analysis.lint.survey import ConfigText, Survey
from schedviz.cluster.messages import InputError
from schedviz.web.api.fields import reference
from schedviz.web.api.structs import schema_of
from schedviz.web.api.views import validated
from schedviz.web.lint.services import survey_of, survey_of_run, text_of
from schedviz.web.records import MAX_DRAFT_LENGTH
from schedviz.web.runs.result_views import ResultView
from schedviz.web.runs.services import cached_simulation
from schedviz.web.snapshots.models import Snapshot


class DraftToLint(serializers.Serializer[None]):
    text = serializers.CharField(
        trim_whitespace=False,
        allow_blank=True,
        max_length=MAX_DRAFT_LENGTH,
        help_text="A KubeSchedulerConfiguration, as YAML or JSON.",
    )
    snapshot = reference(Snapshot, required=False, allow_null=True, help_text="The cluster to judge it against.")


class DraftFindingsView(APIView):
    @extend_schema(request=DraftToLint, responses=schema_of(Findings))
    def post(self, request: Request) -> Response:
        """What is wrong with a configuration. One that cannot be read has the one finding `config-unusable`."""
        form = validated(DraftToLint, request.data)
        survey = survey_of(form["snapshot"]) if form.get("snapshot") else Survey()
        try:
            findings = config_findings(survey, ConfigText("draft", form["text"]))
        except InputError as error:
            findings = [unusable(str(error))]
        return Response(Findings(findings, survey.finding_count))


class SnapshotFindingsView(GenericAPIView[Snapshot]):
    queryset = Snapshot.objects.all()
    lookup_field = "id"

    @extend_schema(responses=schema_of(LintReport))
    def get(self, request: Request, id: UUID) -> Response:
        """As `schedviz lint`, with the configuration that a run of this snapshot would use."""
        snapshot = self.get_object()
        return Response(lint(survey_of(snapshot), text_of(snapshot.cluster.config if snapshot.cluster else None)))


class RunFindingsView(ResultView):
    @extend_schema(responses=schema_of(Findings))
    def get(self, request: Request, id: UUID) -> Response:
        """What is wrong with the configuration that this run used, on its cluster after the scenario."""
        run = self.finished_run()
        survey = survey_of_run(run)
        return Response(Findings(config_findings(survey, text_of(run.config), run.profile), survey.finding_count))


class PodFindingsView(ResultView):
    @extend_schema(responses=schema_of(Findings))
    def get(self, request: Request, id: UUID, namespace: str, name: str) -> Response:
        """What is wrong with a pod's workload, and with how its profile scores such a pod."""
        run = self.finished_run()
        cluster = cached_simulation(run).cluster
        if not (pod := cluster.pod_by_key.get(f"{namespace}/{name}")):
            raise NotFound("This run has no such pod.")
        return Response(Findings(pod_findings(survey_of_run(run), text_of(run.config), cluster, pod, run.profile)))
