from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest

from schedviz.web.accounts.models import Token, User
from schedviz.web.audit.services import record

SESSION_TOKEN = "token_id"


@transaction.atomic
def begin_session(request: HttpRequest, user: User, method: str, token: Token | None = None) -> None:
    request.session.clear_expired()
    # Django would keep the key of a session that is this user's already, and with it any copy of its cookie.
    request.session.flush()
    auth.login(request, user)
    if token:
        request.session[SESSION_TOKEN] = str(token.id)
    record(user, "user.signed_in", user, method=method)
