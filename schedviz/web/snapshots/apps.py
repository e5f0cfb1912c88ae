from importlib import import_module

from django.apps import AppConfig


class SnapshotsConfig(AppConfig):
    name = "schedviz.web.snapshots"

    def ready(self) -> None:
        import_module(f"{self.name}.signals")
