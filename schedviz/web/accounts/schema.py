"""How the two ways of signing in appear in the OpenAPI schema."""

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme


class _TokenScheme(KnoxTokenScheme):
    target_class = "schedviz.web.accounts.authentication.TokenAuthentication"
    name = "token"


class _SessionScheme(SessionScheme):
    target_class = "schedviz.web.accounts.authentication.SessionAuthentication"
    name = "session"
