import copy
from typing import Any

import knox.auth
from django.contrib import auth
from django.http import QueryDict
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from schedviz.web.accounts.models import Token
from schedviz.web.accounts.sessions import SESSION_TOKEN
from schedviz.web.accounts.tokens import note_use


class TokenAuthentication(knox.auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # Knox would crash on bytes that are not UTF-8.
            raise AuthenticationFailed("Invalid token.")
        user, hashed = super().authenticate_credentials(token)
        described = Token.objects.filter(hashed=hashed).first()
        if described is None:  # Revoked just now.
            raise AuthenticationFailed("Invalid token.")
        if described.has_expired:
            raise AuthenticationFailed("This token has expired.")
        note_use(described)
        return user, described


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Token | None] | None:
        """A session that was begun with an API token lasts only as long as that token."""
        token = None
        if token_id := request.session.get(SESSION_TOKEN):
            token = Token.objects.filter(id=token_id).first()
            if token is None or token.has_expired:
                auth.logout(request._request)
                return None
        found = super().authenticate(request)
        if found is None:
            return None
        if token:
            note_use(token)
        return found[0], token

    def enforce_csrf(self, request: Request) -> None:
        """Take the CSRF token from its header only: looking in the form would read an upload not yet permitted."""
        without_form: Any = copy.copy(request._request)
        without_form.POST = QueryDict()
        super().enforce_csrf(without_form)
