import msgspec
from django.shortcuts import get_object_or_404

from schedviz.analysis.lint.survey import ConfigText, Survey
from schedviz.web.clusters.models import Config
from schedviz.web.jobs.views import require_success
from schedviz.web.lint.models import StoredSurvey
from schedviz.web.snapshots.models import Snapshot


def survey_of(snapshot: Snapshot) -> Survey:
    stored = get_object_or_404(StoredSurvey, snapshot=require_success(snapshot))
    return msgspec.json.decode(stored.data, type=Survey)


def text_of(config: Config | None) -> ConfigText | None:
    return ConfigText(config.name, config.text) if config else None
