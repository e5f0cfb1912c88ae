"""Reviews show only a name, so no two people may have names that a reader could mix up."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils import timezone

from schedviz.cluster.messages import InputError
from schedviz.web.accounts.lookalikes import caseless, look_alike
from schedviz.web.accounts.models import MAX_USER_NAME_LENGTH, Invitation, User

# The user whom `schedviz serve` signs in.
FIRST_ADMIN = "admin"


def clean_name(name: str) -> str:
    normal = unicodedata.normalize("NFKC", name)
    try:
        User._meta.get_field("name").clean(normal, None)
    except ValidationError as error:
        raise InputError(
            f"A name has 1 to {MAX_USER_NAME_LENGTH} characters, and only letters, digits and `@.+-_`."
        ) from error
    if look_alike(normal, ""):
        raise InputError("A name needs a character that can be seen.")
    return normal


def taken_names() -> list[str]:
    """Those of users, deactivated or not, and of people who are invited. Stays true only in `one_at_a_time`."""
    invited = Invitation.objects.filter(user=None, expires_at__gt=timezone.now())
    return [*User.objects.values_list("name", flat=True), *invited.values_list("name", flat=True)]


def free_name(name: str) -> str:
    """The name as it is to be stored, or an InputError."""
    name = clean_name(name)
    for taken in taken_names():
        if taken == name:
            raise InputError(f"Someone has the name `{name}` already, or is invited under it.")
        if look_alike(name, taken):
            raise InputError(f"The name `{name}` could be mistaken for `{taken}`, which is taken.")
    return name


def find_user(name: str) -> User | None:
    """Whatever the case. Databases disagree on case outside ASCII, so Python compares."""
    wanted = caseless(name)
    found = [pk for pk, each in User.objects.values_list("pk", "name") if caseless(each) == wanted]
    return User.objects.filter(pk__in=found).first()
