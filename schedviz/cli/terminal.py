"""Writing to the terminal. Results go to standard output; progress and warnings to standard error."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

import click
import msgspec

from schedviz.cluster.messages import Notice

_SECONDS_BEFORE_A_BAR = 0.5
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Names and labels come from a file, and must not drive the terminal."""
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)


def say(text: str) -> None:
    click.secho(printable(text), err=True, dim=True)


def warn(notices: Iterable[Notice]) -> None:
    for notice in notices:
        click.echo(f"{click.style('Warning:', fg='yellow')} {printable(notice.message)}", err=True)


def print_json(result: object) -> None:
    click.echo(msgspec.json.encode(result))


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """The bar appears only on a terminal, and only once the work has proved long."""
    due = monotonic() + _SECONDS_BEFORE_A_BAR
    update: Callable[[int, int], None] | None = None

    def report(done: int, total: int) -> None:
        nonlocal update
        if update is None and monotonic() > due and sys.stderr.isatty():
            update = _show_bar(description, stack)
        if update:
            update(done, total)

    with ExitStack() as stack:
        yield report


def _show_bar(description: str, stack: ExitStack) -> Callable[[int, int], None]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task(description)
    return lambda done, total: bar.update(task, completed=done, total=total)
