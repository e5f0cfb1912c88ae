from importlib import import_module

from django.apps import AppConfig


class SearchesConfig(AppConfig):
    name = "schedviz.web.searches"

    def ready(self) -> None:
        import_module(f"{self.name}.signals")
