from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model
from rest_framework import serializers

M = TypeVar("M", bound=Model)


class _Id(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        if isinstance(data, int):  # DRF would take 1 or `true` for the id of the upstream defaults.
            self.fail("invalid")
        return super().to_internal_value(data)


def reference(model: type[M], **options: Any) -> "serializers.PrimaryKeyRelatedField[M]":
    """A field of a request that names a stored object by its UUID."""
    return serializers.PrimaryKeyRelatedField(
        queryset=model._default_manager.all(),
        pk_field=_Id(),
        error_messages={"does_not_exist": f"There is no {model._meta.verbose_name} with the id {{pk_value}}."},
        **options,
    )
