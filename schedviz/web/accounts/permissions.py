from typing import TYPE_CHECKING

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from schedviz.web.accounts.models import Role, User

if TYPE_CHECKING:
    from rest_framework.views import APIView


class ViewersReadAuthorsWrite(BasePermission):
    message = "This needs the author role."

    def has_permission(self, request: Request, view: "APIView") -> bool:
        needed = Role.VIEWER if request.method in SAFE_METHODS else Role.AUTHOR
        return isinstance(request.user, User) and request.user.has_role(needed)
