"""From a provider's verified claims to a user. Only issuer and subject say who someone is."""

import itertools
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Literal

from schedviz.web.accounts.locking import one_at_a_time
from schedviz.web.accounts.lookalikes import look_alike
from schedviz.web.accounts.models import Identity, User
from schedviz.web.accounts.names import FIRST_ADMIN, taken_names
from schedviz.web.accounts.oidc.options import OidcOptions
from schedviz.web.accounts.people import add_user, is_last_admin, set_role

Claims = Mapping[str, Any]

_SUBJECT = re.compile(r"[ -~]{1,255}")
_LONGEST_STEM = 100


class Refused(Exception):
    """The sign-in screen has a sentence for each reason."""

    def __init__(self, reason: Literal["unreachable", "failed", "denied", "not_allowed", "deactivated"]) -> None:
        super().__init__(reason)
        self.reason = reason


def user_of(claims: Claims, options: OidcOptions) -> User:
    subject = claims["sub"]
    if not (isinstance(subject, str) and _SUBJECT.fullmatch(subject)):
        raise Refused("failed")
    granted = _role_of_groups(claims, options)
    if not (granted or options.allow_anyone or _verified_domain(claims) in options.allowed_domains):
        raise Refused("not_allowed")
    role = granted or options.default_role
    with one_at_a_time():
        user = User.objects.filter(identity__issuer=options.issuer, identity__subject=subject).first()
        if user is None:
            user = add_user(name=_unused_name(claims, options), role=role, method="oidc")
            Identity.objects.create(user=user, issuer=options.issuer, subject=subject)
        elif not user.is_active:
            raise Refused("deactivated")
        elif options.groups_of_role and not is_last_admin(user):
            set_role(None, user, role)
    return user


def _role_of_groups(claims: Claims, options: OidcOptions) -> str | None:
    claim = claims.get(options.groups_claim)
    held = {each for each in (claim if isinstance(claim, list) else [claim]) if isinstance(each, str)}
    return next((role for role, groups in reversed(options.groups_of_role) if groups & held), None)


def _verified_domain(claims: Claims) -> str | None:
    email = claims.get("email")
    # Some providers send the flag as a string.
    if claims.get("email_verified") in (True, "true") and isinstance(email, str) and "@" in email:
        return email.rpartition("@")[2].lower()
    return None


def _unused_name(claims: Claims, options: OidcOptions) -> str:
    """What the provider calls them, with a number if that could pass for someone who is here already."""
    offered = (_as_name(claims.get(claim)) for claim in (options.name_claim, "email", "name"))
    stem = next((name for name in offered if not look_alike(name, "")), "user")
    taken = [FIRST_ADMIN, *taken_names()]
    candidates = itertools.chain([stem], (f"{stem}-sso{number}" for number in itertools.count(2)))
    return next(name for name in candidates if not any(look_alike(name, each) for each in taken))


def _as_name(claim: Any) -> str:
    text = unicodedata.normalize("NFKC", claim) if isinstance(claim, str) else ""
    return re.sub(r"[^\w.@+-]+", "-", text)[:_LONGEST_STEM].strip("-")
