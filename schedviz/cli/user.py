"""schedviz user"""

from typing import TYPE_CHECKING

import click

from schedviz.cluster.messages import InputError

if TYPE_CHECKING:
    from schedviz.web.accounts.models import User


@click.group("user")
def command() -> None:
    """Add users, and make their tokens and sign-in links."""


@command.command()
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice(["viewer", "author", "approver", "admin"]),
    required=True,
    help="Viewers read, authors upload, run and propose, approvers approve, and admins manage people. "
    "Each role includes those before it.",
)
def add(name: str, role: str) -> None:
    """Add a user and print an API token. For a user who exists, print another."""
    from schedviz.web.startup import start

    start(uses_queue=False)
    from schedviz.web.accounts.services import create_api_token, ensure_user

    user = ensure_user(name=name, role=role)
    if user.role != role:
        raise InputError(f"There is already a user named {name!r}, with the role {user.role}.")
    _require_active(user)
    click.echo(f"An API token for {name} ({role}). It cannot be shown again.", err=True)
    click.echo(create_api_token(user))


@command.command()
@click.argument("name")
@click.option(
    "--url",
    envvar="SCHEDVIZ_URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    show_envvar=True,
    help="Where browsers reach the server.",
)
def link(name: str, url: str) -> None:
    """Print a link that signs a user in, once."""
    from schedviz.web.startup import start

    start(uses_queue=False)
    from schedviz.web.accounts.names import find_user
    from schedviz.web.accounts.services import create_sign_in_link

    user = find_user(name)
    if user is None:
        raise InputError(f"There is no user named {name!r}. `schedviz user add` makes one.")
    _require_active(user)
    click.echo(create_sign_in_link(user, base_url=url.rstrip("/")))


def _require_active(user: "User") -> None:
    if not user.is_active:
        raise InputError(f"The user {user.name!r} is deactivated. An admin can reactivate them under People.")
