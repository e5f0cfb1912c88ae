import msgspec

from schedviz.cluster.messages import InputError
from schedviz.engine.config import read_config
from schedviz.web.accounts.models import User
from schedviz.web.clusters.models import Cluster, Config


def create_config(*, created_by: User | None, name: str, text: str) -> Config:
    parsed = read_config(text, name)
    return Config.objects.create(
        created_by=created_by,
        name=name,
        text=text,
        profiles_json=msgspec.json.encode(list(parsed.profiles)),
        warnings_json=msgspec.json.encode(parsed.warnings),
    )


def create_cluster(*, created_by: User, name: str, config: Config | None = None) -> Cluster:
    cluster, created = Cluster.objects.get_or_create(name=name, defaults={"created_by": created_by, "config": config})
    if not created:
        raise InputError(f"There is already a cluster named {name!r}.")
    return cluster
