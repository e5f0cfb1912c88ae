import hashlib
import secrets
from datetime import timedelta
from urllib.parse import urlencode

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.utils import timezone
from knox.models import AuthToken

from schedviz.cluster.messages import InputError
from schedviz.web.accounts.models import Role, SignInLink, User

LINK_LIFETIME = timedelta(hours=24)


def ensure_user(*, name: str, role: str) -> User:
    """The user of this name. One who exists already keeps their role."""
    try:
        User(name=name, role=role).clean_fields(exclude=["password"])
    except ValidationError as error:
        raise InputError(f"Cannot add the user {name!r}: {' '.join(error.messages)}") from error
    user, _ = User.objects.get_or_create(name=name, defaults={"role": role, "password": make_password(None)})
    return user


def ensure_admin() -> User:
    """The user whom `schedviz serve` signs in."""
    return ensure_user(name="admin", role=Role.ADMIN)


def create_api_token(user: User) -> str:
    _, token = AuthToken.objects.create(user)
    return str(token)


def create_sign_in_link(user: User, *, base_url: str, next_path: str = "/") -> str:
    token = secrets.token_urlsafe(24)
    SignInLink.objects.filter(expires_at__lte=timezone.now()).delete()
    SignInLink.objects.create(digest=_digest(token), user=user, expires_at=timezone.now() + LINK_LIFETIME)
    # Browsers do not send the fragment: the token stays out of logs, and a link preview does not use it up.
    return f"{base_url}/sign-in#{urlencode({'token': token, 'next': next_path}, safe='/')}"


def redeem_sign_in_link(token: str) -> User | None:
    links = SignInLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now(), user__is_active=True)
    link = links.select_related("user").first()
    if link is None:
        return None
    deleted, _ = link.delete()  # Of two requests with one token, only one deletes the row.
    return link.user if deleted else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
