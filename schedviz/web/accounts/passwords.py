from django.contrib.auth import password_validation
from django.contrib.auth.hashers import make_password
from django.core import exceptions
from django.http import HttpRequest
from rest_framework.exceptions import PermissionDenied, ValidationError

from schedviz.web.accounts.guesses import begin_attempt
from schedviz.web.accounts.locking import one_at_a_time
from schedviz.web.accounts.models import Invitation, SignInLink, User
from schedviz.web.accounts.names import find_user
from schedviz.web.api.exceptions import Conflict
from schedviz.web.audit.services import record


def owner_of_password(request: HttpRequest, name: str, password: str, *, signed_in: bool = False) -> User | None:
    """Counts, and takes as long, whether or not anyone has this name."""
    attempt = begin_attempt(request, name, signed_in=signed_in)
    user = find_user(name)
    # Django runs its hash for an unusable password too.
    is_right = (user or User(password=make_password(None))).check_password(password)
    if user and is_right and user.is_active:
        attempt.forgive()
        return user
    if user and attempt.is_last_for_name:
        record(None, "user.guesses_limited", user)
    return None


def hash_new_password(name: str, password: str) -> str:
    """Slow, so call it before taking a lock."""
    try:
        password_validation.validate_password(password, User(name=name))
    except exceptions.ValidationError as error:
        raise ValidationError({"password": error.messages}) from error
    return make_password(password)


def store_password(user: User, hashed: str) -> None:
    """Ends the user's sessions, which Django ties to the hash, and their unused links."""
    user.password = hashed
    user.save(update_fields=["password"])
    Invitation.objects.filter(user=user).delete()
    SignInLink.objects.filter(user=user).delete()


def require_local(user: User) -> None:
    """A password would still let someone in after their provider has shut them out."""
    if user.uses_single_sign_on:
        raise Conflict(f"`{user.name}` uses single sign-on, and has no password here.")


def change_password(request: HttpRequest, *, user: User, by_token: bool, password: str, current: str = "") -> None:
    require_local(user)
    if user.has_usable_password():
        if not owner_of_password(request, user.name, current, signed_in=True):
            raise ValidationError({"current": ["This is not your current password."]})
    elif by_token:  # Revoking the token would not undo it.
        raise PermissionDenied(
            "A token cannot set a first password. Use a sign-in link, or a reset link from an admin."
        )
    hashed = hash_new_password(user.name, password)
    with one_at_a_time():
        store_password(user, hashed)
        record(user, "user.password_changed", user)
