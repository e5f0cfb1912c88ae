import uuid

import msgspec
from django.db import models

from schedviz.cluster.messages import Notice
from schedviz.engine.config import SchedulerConfig, read_config
from schedviz.web.records import MAX_NAME_LENGTH, Record

UPSTREAM_DEFAULTS = uuid.UUID(int=1)
"""The id of the stored configuration that states nothing. No configuration at all would mean the dump's own."""

FROM_DUMP = "# Made from a dump, which keeps no keys or tokens. Check it against the original file.\n"
"""The first line of a configuration that may lack some of what the cluster's real one has."""


class Config(Record):
    """A KubeSchedulerConfiguration, as its author wrote it. It never changes."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    text = models.TextField()
    # JSON is kept as bytes throughout, since PostgreSQL's jsonb refuses NUL and reorders keys.
    profiles_json = models.BinaryField()
    warnings_json = models.BinaryField()

    @property
    def profiles(self) -> list[str]:
        return msgspec.json.decode(self.profiles_json, type=list[str])

    @property
    def warnings(self) -> list[Notice]:
        return msgspec.json.decode(self.warnings_json, type=list[Notice])

    def parse(self) -> SchedulerConfig:
        return read_config(self.text, self.name)


class Cluster(Record):
    """A name under which snapshots are filed, with the configuration that their runs use unless given another."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    config = models.ForeignKey(Config, models.PROTECT, null=True, related_name="+")
    approvals_needed = models.PositiveSmallIntegerField(default=1)
    requirements = models.JSONField(default=list)
    """Expressions that every proposal must meet."""
    prices = models.JSONField(default=dict)
    """By instance type."""


class Adoption(Record):
    """A configuration became a cluster's current one."""

    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="history")
    config = models.ForeignKey(Config, models.PROTECT, related_name="+")
    previous = models.ForeignKey(Config, models.PROTECT, null=True, related_name="+")
    # No foreign key, since proposals are built on clusters. They are never deleted.
    proposal = models.UUIDField(null=True)
    proposal_title = models.CharField(max_length=MAX_NAME_LENGTH, null=True)
