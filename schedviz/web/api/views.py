from typing import Any, TypeVar, cast

from django.db.models import Model
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request

from schedviz.web.accounts.models import User

M = TypeVar("M", bound=Model)


class RecordViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[M]):
    lookup_field = "id"


def validated(form: type[serializers.Serializer[None]], data: Any) -> dict[str, Any]:
    """A body or a query string as typed values, or a 400 that names the fields at fault."""
    serializer = form(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def signed_in(request: Request) -> User:
    """The user of a request that has passed the permission check."""
    return cast(User, request.user)
