import msgspec
from django.db import models

from schedviz.analysis.weights.results import Influence
from schedviz.web.jobs.models import Job
from schedviz.web.runs.models import Run


class InfluenceJob(Job):
    """What the weights did in a run. It is computed when someone first asks."""

    task_name = "schedviz.count_influence"

    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    influence_json = models.BinaryField(null=True)

    @property
    def influence(self) -> Influence | None:
        return msgspec.json.decode(self.influence_json, type=Influence) if self.influence_json else None
