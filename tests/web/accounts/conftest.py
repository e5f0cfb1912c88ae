import pytest

from tests.web.accounts.browsers import signed_in


@pytest.fixture
def boss(db):
    """An admin's browser."""
    return signed_in("admin")


@pytest.fixture
def invite(boss):
    return lambda name, role="author", **more: boss.call("post", "invitations", name=name, role=role, **more)
