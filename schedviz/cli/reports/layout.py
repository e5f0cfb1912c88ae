"""Headings, paragraphs and tables."""

from collections.abc import Container, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from schedviz.cli.terminal import printable

_WIDTH_IN_A_PIPE = 160


class Page:
    def __init__(self, show_all: bool) -> None:
        self._console, self._show_all = Console(highlight=False), show_all
        if not self._console.is_terminal:
            self._console.width = _WIDTH_IN_A_PIPE

    def line(self, text: str = "", style: str = "") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)

    def table(
        self,
        title: str,
        headers: Sequence[str],
        rows: Sequence[Sequence[str | int]],
        most: int = 30,
        figures: Container[int] = (),
    ) -> None:
        """Prints nothing if there are no rows. The columns at `figures` hold numbers, though as text."""
        if not rows:
            return
        shown = rows if self._show_all else rows[:most]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
        for place, header in enumerate(headers):
            is_number = place in figures or any(isinstance(row[place], int) for row in shown)
            table.add_column(Text(printable(header)), justify="right" if is_number else "left", overflow="fold")
        for row in shown:
            table.add_row(*(Text(f"{cell:,}" if isinstance(cell, int) else printable(cell)) for cell in row))
        self.line()
        self.line(title, "bold")
        self._console.print(table)
        if len(shown) < len(rows):
            self.line(f"… and {len(rows) - len(shown):,} more; --all shows them.", "dim")
