from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.dispatch import Signal

from schedviz.cluster.messages import InputError
from schedviz.engine.config import read_config
from schedviz.engine.config.writing import to_yaml
from schedviz.web.accounts.models import User
from schedviz.web.audit.services import record
from schedviz.web.clusters.models import UPSTREAM_DEFAULTS, Adoption, Cluster, Config

terms_changed = Signal()
"""Sent with `cluster` and `by`, in the transaction that changes what its proposals must meet."""


@transaction.atomic
def create_config(*, created_by: User | None, name: str, text: str) -> Config:
    config = Config.objects.create(created_by=created_by, **_config_fields(name, text))
    record(created_by, "config.created", config)
    return config


def upstream_defaults() -> Config:
    fields = _config_fields("Upstream defaults", to_yaml({}))
    return Config.objects.get_or_create(id=UPSTREAM_DEFAULTS, defaults=fields)[0]


def _config_fields(name: str, text: str) -> dict[str, Any]:
    parsed = read_config(text, name)
    return {
        "name": name,
        "text": text,
        "profiles_json": msgspec.json.encode(list(parsed.profiles)),
        "warnings_json": msgspec.json.encode(parsed.warnings),
    }


@transaction.atomic
def create_cluster(*, created_by: User | None, name: str, config: Config | None = None, **terms: Any) -> Cluster:
    fields = {"created_by": created_by, "config": config, **terms}
    cluster, created = Cluster.objects.get_or_create(name=name, defaults=fields)
    if not created:
        raise InputError(f"There is already a cluster named {name!r}.")
    Adoption.objects.create(created_by=created_by, cluster=cluster, config=current_config(cluster))
    record(created_by, "cluster.created", cluster, **terms)
    return cluster


def current_config(cluster: Cluster | None) -> Config:
    return (cluster and cluster.config) or upstream_defaults()


def locked_cluster(cluster_id: UUID) -> Cluster:
    """Whoever changes a cluster or one of its proposals takes this lock first."""
    return Cluster.objects.select_for_update(no_key=True).get(id=cluster_id)


@transaction.atomic
def change_cluster(cluster: Cluster, *, by: User, **changes: Any) -> None:
    cluster = locked_cluster(cluster.id)
    if (config := changes.pop("config", cluster.config)) != cluster.config:
        adopt(cluster, config, by=by)
    if terms := {name: value for name, value in changes.items() if value != getattr(cluster, name)}:
        for name, value in terms.items():
            setattr(cluster, name, value)
        cluster.save(update_fields=terms)
        record(by, "cluster.changed", cluster, **terms)
        terms_changed.send(Cluster, cluster=cluster, by=by)


def adopt(
    cluster: Cluster, config: Config | None, *, by: User, proposal: UUID | None = None, title: str | None = None
) -> None:
    """Make it the current one of a cluster that is locked."""
    previous, cluster.config = current_config(cluster), config
    cluster.save(update_fields=["config"])
    current = current_config(cluster)
    Adoption.objects.create(
        created_by=by, cluster=cluster, config=current, previous=previous, proposal=proposal, proposal_title=title
    )
    record(by, "cluster.configured", cluster, config=current.id, config_name=current.name, proposal=proposal)
