from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from rest_framework.exceptions import PermissionDenied

from schedviz.web.accounts.models import Role, User

_POSTGRES_LOCK = int.from_bytes(b"accounts")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A transaction for rules that span rows, such as that an admin remains. On SQLite every one runs alone."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_POSTGRES_LOCK])
        yield


@contextmanager
def as_admin(actor: User) -> Iterator[None]:
    """The same, for an admin who may have lost the role while waiting for their turn."""
    with one_at_a_time():
        if not User.objects.filter(pk=actor.pk, role=Role.ADMIN, is_active=True).exists():
            raise PermissionDenied(f"This needs the {Role.ADMIN} role.")
        yield
