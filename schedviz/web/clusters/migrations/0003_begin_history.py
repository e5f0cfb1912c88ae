import uuid
from typing import Any

from django.db import migrations

_DEFAULTS = {
    "name": "Upstream defaults",
    "text": "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n",
    "profiles_json": b'["default-scheduler"]',
    "warnings_json": b"[]",
}


def _begin_history(apps: Any, _editor: Any) -> None:
    """Until now a cluster kept the configuration that it was created with."""
    configs, adoptions = (apps.get_model("clusters", name).objects for name in ("Config", "Adoption"))
    for cluster in apps.get_model("clusters", "Cluster").objects.all():
        config = cluster.config or configs.get_or_create(id=uuid.UUID(int=1), defaults=_DEFAULTS)[0]
        first = adoptions.create(cluster=cluster, config=config, created_by=cluster.created_by)
        adoptions.filter(id=first.id).update(created_at=cluster.created_at)


class Migration(migrations.Migration):
    dependencies = [("clusters", "0002_terms_and_history")]

    operations = [migrations.RunPython(_begin_history, migrations.RunPython.noop)]
