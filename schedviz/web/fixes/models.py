from functools import cached_property

import msgspec
from django.db import models

from schedviz.analysis.fixes.results import Fixes
from schedviz.web.jobs.models import Job
from schedviz.web.runs.models import Run


class FixSearch(Job):
    """The search for one pod's fixes in one run."""

    task_name = "schedviz.search_fixes"

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    pod = models.TextField()
    found_json = models.BinaryField(null=True)

    class Meta(Job.Meta):
        constraints = (models.UniqueConstraint(fields=["run", "pod"], name="one_fix_search"),)

    @cached_property
    def found(self) -> Fixes | None:
        return msgspec.json.decode(self.found_json, type=Fixes) if self.found_json else None
