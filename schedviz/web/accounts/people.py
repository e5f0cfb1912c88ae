from django.contrib.auth.hashers import make_password
from django.db.models import Q, QuerySet

from schedviz.web.accounts.locking import as_admin
from schedviz.web.accounts.models import Invitation, Role, SignInLink, User
from schedviz.web.accounts.names import free_name
from schedviz.web.api.exceptions import Conflict
from schedviz.web.audit.services import record


def active_admins() -> QuerySet[User]:
    return User.objects.filter(role=Role.ADMIN, is_active=True)


def is_last_admin(user: User) -> bool:
    return list(active_admins()[:2]) == [user]


def add_user(*, name: str, role: str, method: str) -> User:
    """Without a password. Call it in `one_at_a_time`."""
    user = User.objects.create(name=free_name(name), role=Role(role), password=make_password(None))
    record(None, "user.added", user, role=role, method=method)
    return user


def update_person(*, actor: User, user: User, role: str | None = None, is_active: bool | None = None) -> User:
    with as_admin(actor):
        user.refresh_from_db()
        if (role not in (None, Role.ADMIN) or is_active is False) and is_last_admin(user):
            raise Conflict(f"`{user.name}` is the only active admin. Make someone else an admin first.")
        if role is not None:
            set_role(actor, user, role)
        if is_active is not None and is_active != user.is_active:
            _set_active(actor, user, is_active)
    return user


def set_role(actor: User | None, user: User, role: str) -> None:
    """Call it in `one_at_a_time`, having checked that an admin remains."""
    if role == user.role:
        return
    record(actor, "user.role_changed", user, before=user.role, after=role)
    user.role = role
    user.save(update_fields=["role"])
    _withdraw_links(actor, user)


def _set_active(actor: User, user: User, is_active: bool) -> None:
    record(actor, "user.reactivated" if is_active else "user.deactivated", user)
    user.is_active = is_active
    user.session_generation += 1
    user.save(update_fields=["is_active", "session_generation"])
    SignInLink.objects.filter(user=user).delete()
    _withdraw_links(actor, user)


def _withdraw_links(actor: User | None, user: User) -> None:
    """Links that an admin made would let them back in, and a reset was granted for the account as it was."""
    for invitation in Invitation.objects.filter(Q(created_by=user) | Q(user=user)):
        withdraw(actor, invitation)


def withdraw(actor: User | None, invitation: Invitation) -> None:
    record(actor, "invitation.revoked", invitation)
    invitation.delete()
