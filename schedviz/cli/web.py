"""schedviz web"""

import click

host_option = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)


@click.command("web")
@host_option
@port_option
def command(host: str, port: int) -> None:
    """Run the dashboard and the API, without a worker."""
    from schedviz.web.processes.http import listen, local_url, run_web
    from schedviz.web.startup import start

    listener = listen(host, port)
    start()
    click.echo(f"Listening on {local_url(listener)}. To sign in, see `schedviz user --help`.")
    run_web(listener.detach())
