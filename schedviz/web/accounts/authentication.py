import copy
from typing import Any, cast

import knox.auth
from django.contrib import auth
from django.db import DEFAULT_DB_ALIAS
from django.http import QueryDict
from knox.crypto import hash_token
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from schedviz.web.accounts.models import Token, User
from schedviz.web.accounts.sessions import SESSION_TOKEN
from schedviz.web.accounts.tokens import note_use

# Written out, since having Django compile it would be a tenth of most requests. Other fields load when first read.
_TOKEN_AND_OWNER = """
    SELECT token.id, owner_id, expires_at, last_used_at, owner.name AS owner_name, role, is_active
    FROM accounts_token token JOIN accounts_user owner ON owner.id = owner_id WHERE hashed_id = %s
"""


def _find_token(secret: bytes) -> Token | None:
    if not secret.isalnum():  # Other bytes may not be UTF-8.
        return None
    token: Any = next(iter(Token.objects.raw(_TOKEN_AND_OWNER, [hash_token(secret.decode())])), None)
    if token:
        owner = {"id": token.owner_id, "name": token.owner_name, "role": token.role, "is_active": bool(token.is_active)}
        token.owner = User.from_db(DEFAULT_DB_ALIAS, list(owner), list(owner.values()))
    return cast(Token | None, token)


class TokenAuthentication(knox.auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        """In one query, by the hash. Knox would also read all of the user's other tokens, on every request."""
        described = _find_token(token)
        if described is None:
            raise AuthenticationFailed("Invalid token.")
        if not described.owner.is_active:
            raise AuthenticationFailed("User inactive or deleted.")
        if described.has_expired:
            raise AuthenticationFailed("This token has expired.")
        note_use(described)
        return described.owner, described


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
