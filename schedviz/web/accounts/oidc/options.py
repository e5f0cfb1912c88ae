"""The SCHEDVIZ_OIDC_ variables. Django's settings import this, so it cannot import models."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.core.exceptions import ImproperlyConfigured

ROLES = ("viewer", "author", "approver", "admin")

_PREFIX = "SCHEDVIZ_OIDC_"
_ISSUER = re.compile(
    r"(?:https://(?P<host>[^/?#\s]+)|http://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?)(?:/[^?#\s]*)?"
)


@dataclass(frozen=True, kw_only=True)
class OidcOptions:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    label: str
    scopes: str
    name_claim: str
    groups_claim: str
    default_role: str
    groups_of_role: tuple[tuple[str, frozenset[str]], ...]  # Lowest role first, and only those that have groups.
    allowed_domains: frozenset[str]
    allow_anyone: bool


def read_oidc_options(environment: Mapping[str, str], public_url: str) -> OidcOptions | None:
    """None if no variable is set. A mistake stops the start, since it could let the wrong people in."""
    unread = {
        name.removeprefix(_PREFIX): text for name, text in environment.items() if name.startswith(_PREFIX) and text
    }
    if not unread:
        return None

    def required(name: str) -> str:
        if name not in unread:
            raise ImproperlyConfigured(f"Single sign-on needs {_PREFIX}{name}")
        return unread.pop(name)

    def choice(name: str, *choices: str) -> str:
        if (chosen := unread.pop(name, choices[0])) not in choices:
            raise ImproperlyConfigured(f"{_PREFIX}{name} must be one of {', '.join(choices)}")
        return chosen

    def listed(name: str) -> frozenset[str]:
        return frozenset(each.strip() for each in unread.pop(name, "").split(",")) - {""}

    issuer = required("ISSUER")
    address = _ISSUER.fullmatch(issuer)
    if address is None:
        raise ImproperlyConfigured(f"{_PREFIX}ISSUER must be an https:// address, or an http:// one on this machine")
    options = OidcOptions(
        issuer=issuer,
        client_id=required("CLIENT_ID"),
        client_secret=unread.pop("CLIENT_SECRET", ""),
        label=unread.pop("LABEL", address["host"] or "localhost"),
        scopes=" ".join(dict.fromkeys(["openid", *unread.pop("SCOPES", "profile email").replace(",", " ").split()])),
        name_claim=unread.pop("NAME_CLAIM", "preferred_username"),
        groups_claim=unread.pop("GROUPS_CLAIM", "groups"),
        default_role=choice("DEFAULT_ROLE", *ROLES),
        groups_of_role=tuple((role, groups) for role in ROLES if (groups := listed(f"{role.upper()}_GROUPS"))),
        allowed_domains=frozenset(domain.lower() for domain in listed("ALLOWED_DOMAINS")),
        allow_anyone=choice("ALLOW_ANYONE", "false", "true") == "true",
    )
    if unread:
        raise ImproperlyConfigured(f"There is no setting {_PREFIX}{min(unread)}")
    if not (options.allow_anyone or options.allowed_domains or options.groups_of_role):
        raise ImproperlyConfigured(
            f"Say who may use single sign-on: set {_PREFIX}ALLOWED_DOMAINS, a role's groups such as "
            f"{_PREFIX}VIEWER_GROUPS, or {_PREFIX}ALLOW_ANYONE=true"
        )
    if not public_url:
        raise ImproperlyConfigured("Single sign-on needs SCHEDVIZ_URL, to tell the provider where to send people back")
    return options
