"""The limit on wrong passwords. It is kept in the database, so that it holds across processes."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import Throttled

from schedviz.web.accounts.addresses import client_network
from schedviz.web.accounts.locking import one_at_a_time
from schedviz.web.accounts.lookalikes import caseless
from schedviz.web.accounts.models import Guess

WINDOW = timedelta(minutes=15)
PER_NAME = 10
PER_ADDRESS = 30

_BROWSER_COOKIE = "schedviz_browser"
_BROWSER_MEMORY = timedelta(days=365)


class TooManyGuesses(Throttled):
    def __init__(self, wait: timedelta) -> None:
        super().__init__(detail=f"Too many wrong passwords. Try again in {math.ceil(wait.total_seconds() / 60)} min.")
        self.wait = math.ceil(wait.total_seconds())


@dataclass(frozen=True)
class Attempt:
    guesses: list[Guess]
    is_last_for_name: bool

    def forgive(self) -> None:
        Guess.objects.filter(pk__in=[each.pk for each in self.guesses]).delete()


def begin_attempt(request: HttpRequest, name: str, *, signed_in: bool = False) -> Attempt:
    """Counts a password as wrong before it is checked, so that guesses made at once cannot pass the limit."""
    limits = _limits(request, name, signed_in)
    with one_at_a_time():
        now = timezone.now()
        Guess.objects.filter(at__lte=now - WINDOW).delete()
        earlier = [Guess.objects.filter(bucket=bucket).order_by("-at") for bucket in limits]
        blocking = [each[limit - 1] for each, limit in zip(earlier, limits.values(), strict=True) if len(each) >= limit]
        if blocking:
            raise TooManyGuesses(max(each.at for each in blocking) + WINDOW - now)
        guesses = [Guess.objects.create(bucket=bucket, at=now) for bucket in limits]
        return Attempt(guesses, is_last_for_name=len(earlier[0]) == PER_NAME - 1)


def remember_browser(response: HttpResponseBase, name: str) -> None:
    response.set_signed_cookie(
        _BROWSER_COOKIE,
        _bucket("browser", name),
        max_age=_BROWSER_MEMORY,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def _limits(request: HttpRequest, name: str, signed_in: bool) -> dict[str, int]:
    """By bucket, the name's first. Browsers where the person has signed in have their own, which no stranger fills."""
    own = _bucket("browser", name)
    if signed_in or request.get_signed_cookie(_BROWSER_COOKIE, None, max_age=_BROWSER_MEMORY) == own:
        return {own: PER_NAME}
    limits = {_bucket("name", name): PER_NAME}
    if network := client_network(request):
        limits[_bucket("address", network)] = PER_ADDRESS
    return limits


def _bucket(kind: str, value: str) -> str:
    """Hashed under the secret key, since people type passwords into the name field."""
    return salted_hmac(f"guesses by {kind}", caseless(value), algorithm="sha256").hexdigest()
