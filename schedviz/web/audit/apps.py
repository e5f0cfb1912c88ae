from django.apps import AppConfig
from django.db.models.signals import post_migrate

from schedviz.web.audit.triggers import protect


class AuditConfig(AppConfig):
    name = "schedviz.web.audit"

    def ready(self) -> None:
        post_migrate.connect(protect, sender=self)
