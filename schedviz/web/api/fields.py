from typing import Any, TypeVar

from django.db.models import Model
from rest_framework import serializers

M = TypeVar("M", bound=Model)


def reference(model: type[M], **options: Any) -> "serializers.PrimaryKeyRelatedField[M]":
    """A field of a request that names a stored object by its UUID."""
    return serializers.PrimaryKeyRelatedField(
        queryset=model._default_manager.all(),
        pk_field=serializers.UUIDField(),
        error_messages={"does_not_exist": f"There is no {model._meta.verbose_name} with the id {{pk_value}}."},
        **options,
    )
