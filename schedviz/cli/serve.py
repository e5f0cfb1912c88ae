"""schedviz serve"""

from typing import TYPE_CHECKING

import click

from schedviz.cli.web import host_option, port_option

if TYPE_CHECKING:
    from schedviz.web.processes.supervisor import Supervisor


@click.command("serve")
@click.option("--demo", is_flag=True, help="Load a generated cluster, and open on its run.")
@host_option
@port_option
def command(demo: bool, host: str, port: int) -> None:
    """Run the dashboard, the API and a worker, and print a sign-in link."""
    from django.conf import settings
    from django.db import connection

    from schedviz.web.processes.http import listen, local_url
    from schedviz.web.processes.supervisor import ChildDied, supervise
    from schedviz.web.startup import start

    listener = listen(host, port)
    start()
    from schedviz.web.accounts.services import create_sign_in_link, ensure_admin

    url = settings.PUBLIC_URL or local_url(listener)
    try:
        with supervise(listener) as supervisor:
            next_path = _load_demo(supervisor) if demo else "/"
            link = create_sign_in_link(ensure_admin(), base_url=url, next_path=next_path)
            connection.close()
            click.echo(f"schedviz is running. Open this link, which works once:\n\n  {click.style(link, bold=True)}\n")
            click.echo(f"Its data folder is {settings.DATA_DIR}. Ctrl-C stops it.")
            supervisor.wait_until(lambda: False)
    except ChildDied as error:
        raise click.ClickException(str(error)) from error


def _load_demo(supervisor: "Supervisor") -> str:
    """Returns the dashboard's path to the finished run."""
    from schedviz.web.demo import ensure_demo_run

    run = ensure_demo_run()

    def has_ended() -> bool:
        run.refresh_from_db()
        return run.has_ended

    if not has_ended():
        click.echo("Scheduling the demo cluster...", err=True)
        supervisor.wait_until(has_ended)
    if run.error:
        raise click.ClickException(f"The demo failed. {run.error}")
    return f"/runs/{run.id}"
