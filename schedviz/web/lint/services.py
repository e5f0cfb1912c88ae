import msgspec
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from schedviz.analysis.lint.survey import ConfigText, Survey
from schedviz.web.clusters.models import Config
from schedviz.web.jobs.views import require_success
from schedviz.web.lint.models import StoredSurvey
from schedviz.web.runs.models import Run
from schedviz.web.runs.services import cached_simulation
from schedviz.web.snapshots.models import Snapshot


def survey_of(snapshot: Snapshot) -> Survey:
    stored = get_object_or_404(StoredSurvey, snapshot=require_success(snapshot))
    return msgspec.json.decode(stored.data, type=Survey)


def survey_of_run(run: Run) -> Survey:
    """Only a scenario makes it load the cluster."""
    survey = survey_of(run.snapshot)
    survey = replace(survey, kubernetes_version=run.kubernetes_version or survey.kubernetes_version)
    return survey.after_scenario(cached_simulation(run).cluster) if run.scenario else survey


def text_of(config: Config | None) -> ConfigText | None:
    return ConfigText(config.name, config.text) if config else None
