"""`schedviz explain`."""

import click
from msgspec.structs import asdict

from schedviz.cli.scheduling import Request, scheduling_options
from schedviz.cli.terminal import print_json, progress_bar, warn


@click.command()
@scheduling_options
@click.option("--pod", metavar="NS/NAME", required=True, help="A pending pod, or one that already runs.")
@click.option("--all", "show_all", is_flag=True, help="Do not shorten long tables.")
def command(request: Request, pod: str, show_all: bool) -> None:
    """Show why one pod goes where it does, or nowhere, and what would give it a node."""
    from schedviz.analysis.explain import explain, find_pod
    from schedviz.analysis.fixes.search import find_fixes

    simulation = request.load()
    find_pod(simulation, pod)  # Refuse a mistyped name before the run, not after.
    result = request.run(simulation)
    explanation = explain(simulation, result.decisions, pod)
    told = {each.code for each in explanation.warnings}
    warn(explanation.warnings + [each for each in result.warnings if each.code not in told])
    with progress_bar("Proving fixes") as progress:
        fixes = find_fixes(simulation, result.decisions, pod, progress)
    if request.output == "json":
        print_json(asdict(explanation) | {"fixes": fixes.fixes, "fixes_note": fixes.note})
    else:
        from schedviz.cli.reports.explanation import print_explanation

        print_explanation(explanation, fixes, show_all)
