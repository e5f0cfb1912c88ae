from typing import TYPE_CHECKING

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from schedviz.web.accounts.models import Role, User

if TYPE_CHECKING:
    from rest_framework.views import APIView


def needs(read: Role = Role.VIEWER, write: Role = Role.AUTHOR) -> type[BasePermission]:
    """A permission class, from the least role that may read and the least that may write."""

    class Needs(BasePermission):
        def has_permission(self, request: Request, view: "APIView") -> bool:
            role = read if request.method in SAFE_METHODS else write
            self.message = f"This needs the {role} role."
            return isinstance(request.user, User) and request.user.has_role(role)

    return Needs


ViewersReadAuthorsWrite = needs()
