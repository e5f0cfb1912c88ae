"""schedviz worker"""

import click


@click.command("worker")
def command() -> None:
    """Run a worker that parses uploads and executes runs."""
    from schedviz.web.startup import start

    start()
    from schedviz.web.processes.worker import run_worker

    click.echo("Waiting for jobs.")
    run_worker()
