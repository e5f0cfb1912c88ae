"""What the command line does to accounts."""

import secrets
from datetime import timedelta
from urllib.parse import urlencode

from django.utils import timezone

from schedviz.cluster.messages import InputError
from schedviz.web.accounts.locking import one_at_a_time
from schedviz.web.accounts.lookalikes import look_alike
from schedviz.web.accounts.models import Role, SignInLink, User
from schedviz.web.accounts.names import FIRST_ADMIN, clean_name, taken_names
from schedviz.web.accounts.people import active_admins, add_user
from schedviz.web.accounts.tokens import digest, issue_token

LINK_LIFETIME = timedelta(hours=24)


def ensure_user(*, name: str, role: str) -> User:
    """The user of this name. One who exists already keeps their role."""
    try:
        normal = clean_name(name)
        with one_at_a_time():
            existing = User.objects.filter(name=name).first() or User.objects.filter(name=normal).first()
            return existing or add_user(name=name, role=role, method="command")
    except InputError as error:
        raise InputError(f"Cannot add the user {name!r}: {error}") from error


def ensure_admin() -> User:
    """The user whom `schedviz serve` signs in: `admin`, or the oldest admin if that name is no longer an admin's."""
    if any(look_alike(FIRST_ADMIN, taken) for taken in taken_names()):
        admins = active_admins().order_by("pk")
        if admin := admins.filter(name=FIRST_ADMIN).first() or admins.first():
            return admin
    return ensure_user(name=FIRST_ADMIN, role=Role.ADMIN)


def create_api_token(user: User) -> str:
    return issue_token(actor=None, owner=user, name="schedviz user add")[1]


def create_sign_in_link(user: User, *, base_url: str, next_path: str = "/") -> str:
    token = secrets.token_urlsafe(24)
    SignInLink.objects.filter(expires_at__lte=timezone.now()).delete()
    SignInLink.objects.create(digest=digest(token), user=user, expires_at=timezone.now() + LINK_LIFETIME)
    # Browsers do not send the fragment: the token stays out of logs, and a link preview does not use it up.
    return f"{base_url}/sign-in#{urlencode({'token': token, 'next': next_path}, safe='/')}"


def redeem_sign_in_link(token: str) -> User | None:
    links = SignInLink.objects.filter(digest=digest(token), expires_at__gt=timezone.now(), user__is_active=True)
    link = links.select_related("user").first()
    if link is None:
        return None
    deleted, _ = link.delete()  # Of two requests with one token, only one deletes the row.
    return link.user if deleted else None
