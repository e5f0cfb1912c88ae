from typing import Any

from rest_framework.metadata import SimpleMetadata


class Metadata(SimpleMetadata):
    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        """OPTIONS lists no fields: a view's serializer is that of its reply, and some views have none."""
        return {}
