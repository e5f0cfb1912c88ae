"""Fields that clusters and proposals share."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from schedviz.analysis.comparison.prices import check_prices
from schedviz.analysis.comparison.requirements import parse_requirement
from schedviz.cluster.messages import InputError
from schedviz.web.api.fields import reference
from schedviz.web.clusters.models import Config
from schedviz.web.clusters.services import upstream_defaults

MAX_REQUIREMENTS = 30


@extend_schema_field(OpenApiTypes.STR)
class ConfigField(serializers.Field[Config, Any, str, Any]):
    def __init__(self, help_text: str = "", **options: Any) -> None:
        text = f"A configuration's id, or `default` for the upstream defaults. {help_text}"
        super().__init__(help_text=text.strip(), **options)

    def to_internal_value(self, data: Any) -> Config:
        return upstream_defaults() if data == "default" else reference(Config).to_internal_value(data)


class RequirementsField(serializers.ListField):
    """Gives each expression once."""

    def __init__(self, **options: Any) -> None:
        super().__init__(child=serializers.CharField(max_length=100), max_length=MAX_REQUIREMENTS, **options)

    def to_internal_value(self, data: Any) -> list[str]:
        if isinstance(data, list) and len(data) > MAX_REQUIREMENTS:  # Before each is read, and a repeat dropped.
            self.fail("max_length", max_length=MAX_REQUIREMENTS)
        try:
            return list(dict.fromkeys(str(parse_requirement(each)) for each in super().to_internal_value(data)))
        except InputError as error:
            raise serializers.ValidationError(str(error)) from error


@extend_schema_field({"type": "object", "additionalProperties": {"type": "number"}})
class PricesField(serializers.Field[dict[str, float], Any, dict[str, float], Any]):
    def to_internal_value(self, data: Any) -> dict[str, float]:
        try:
            return check_prices(data)
        except InputError as error:
            raise serializers.ValidationError(str(error)) from error


def author_field() -> serializers.CharField:
    return serializers.CharField(source="created_by.name", read_only=True, allow_null=True)
