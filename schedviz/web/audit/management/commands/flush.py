from typing import Any

from django.core.management.commands import flush

from schedviz.web.audit.triggers import protect, unprotect


class Command(flush.Command):
    """Django's `flush`, which empties the whole database between tests, and would trip over the record's triggers."""

    def handle(self, **options: Any) -> None:
        unprotect(options["database"])
        try:
            super().handle(**options)
        finally:
            protect(options["database"])
