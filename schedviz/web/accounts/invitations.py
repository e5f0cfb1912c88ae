"""Links with which someone chooses a password: a new person, or one who has lost theirs."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from rest_framework.exceptions import NotFound

from schedviz.web.accounts.locking import as_admin, one_at_a_time
from schedviz.web.accounts.models import Invitation, User
from schedviz.web.accounts.names import free_name
from schedviz.web.accounts.passwords import hash_new_password, require_local, store_password
from schedviz.web.accounts.people import add_user, withdraw
from schedviz.web.accounts.tokens import digest
from schedviz.web.api.exceptions import Conflict
from schedviz.web.audit.services import record

RESET_LIFETIME = timedelta(hours=24)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def invite(*, actor: User, name: str, role: str, expires_in_days: int) -> tuple[Invitation, str]:
    """The invitation, and its link, which is not stored."""
    with as_admin(actor):
        invitation = Invitation(name=free_name(name), role=role, created_by=actor)
        link = _issue(invitation, timedelta(days=expires_in_days))
        record(actor, "invitation.created", invitation, role=role, expires_at=invitation.expires_at)
    return invitation, link


def offer_reset(*, actor: User, user: User) -> tuple[Invitation, str]:
    """Replaces any earlier reset link. The old password works until this one is used."""
    with as_admin(actor):
        user.refresh_from_db()
        require_local(user)
        if not user.is_active:
            raise Conflict(f"`{user.name}` is deactivated.")
        Invitation.objects.filter(user=user).delete()
        invitation = Invitation(name=user.name, role=user.role, user=user, created_by=actor)
        link = _issue(invitation, RESET_LIFETIME)
        record(actor, "user.reset_offered", user, expires_at=invitation.expires_at)
    return invitation, link


def revoke_invitation(*, actor: User, invitation: Invitation) -> None:
    with as_admin(actor):
        if not Invitation.objects.filter(pk=invitation.pk).exists():
            raise Conflict("This link was used or revoked just now.")
        withdraw(actor, invitation)


def find_invitation(token: str) -> Invitation:
    invitation = open_invitations().filter(digest=digest(token)).first()
    if invitation is None:
        raise NotFound("This link is wrong, expired, revoked or already used. Ask an admin for a new one.")
    return invitation


def accept_invitation(*, token: str, password: str) -> User:
    hashed = hash_new_password(find_invitation(token).name, password)
    with one_at_a_time():
        invitation = find_invitation(token)
        Invitation.objects.filter(pk=invitation.pk).delete()  # First, since it holds the name.
        user = invitation.user or add_user(name=invitation.name, role=invitation.role, method="invitation")
        store_password(user, hashed)
        if invitation.is_reset:
            record(user, "user.password_reset", user, link_from=invitation.created_by.name)
        else:
            record(user, "invitation.accepted", invitation, link_from=invitation.created_by.name)
    return user


def _issue(invitation: Invitation, lifetime: timedelta) -> str:
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    token = secrets.token_urlsafe(24)
    invitation.digest = digest(token)
    invitation.expires_at = timezone.now() + lifetime
    invitation.save()
    # Without SCHEDVIZ_URL the link is relative: a client can forge the Host header.
    return f"{settings.PUBLIC_URL}/invitation#token={token}"
