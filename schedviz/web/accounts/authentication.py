import copy
from typing import Any

import knox.auth
from django.http import QueryDict
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request


class TokenAuthentication(knox.auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # Knox would crash on bytes that are not UTF-8.
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        """Take the CSRF token from its header only: looking in the form would read an upload not yet permitted."""
        without_form: Any = copy.copy(request._request)
        without_form.POST = QueryDict()
        super().enforce_csrf(without_form)
