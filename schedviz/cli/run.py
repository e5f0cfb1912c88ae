"""`schedviz run`."""

import click

from schedviz.cli.scheduling import Request, scheduling_options
from schedviz.cli.terminal import print_json, warn


@click.command()
@scheduling_options
@click.option("--explain", is_flag=True, help="Give each decision's feasible nodes and their scores.")
@click.option("--all", "show_all", is_flag=True, help="Do not shorten long tables.")
def command(request: Request, explain: bool, show_all: bool) -> None:
    """Schedule a snapshot's pods, and show where each goes.

    SNAPSHOT is the output of `kubectl get ... -o json` or `-o yaml`, a manifest, a folder or an archive of
    those, or - for standard input.
    """
    result = request.run(request.load(), explain=explain)
    warn(result.warnings)
    if request.output == "json":
        print_json(result)
    else:
        from schedviz.cli.reports.run import print_run

        print_run(result, show_all)
