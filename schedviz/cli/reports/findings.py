"""Lint's findings as text."""

import shutil
import textwrap
from collections import Counter
from itertools import groupby

import click

from schedviz.analysis.lint.results import Finding, LintReport
from schedviz.cli.terminal import printable
from schedviz.cluster.messages import counted

_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}
_FIRST_FEW = 5
_WIDEST = 120


def print_findings(report: LintReport, show_all: bool) -> None:
    for (severity, code), group in groupby(report.findings, lambda each: (each.severity, each.code)):
        findings = list(group)
        shown = findings if show_all or severity == "error" else findings[:_FIRST_FEW]
        click.echo(f"{click.style(severity, fg=_COLOURS[severity], bold=True)} {click.style(code, bold=True)}")
        for each, following in zip(shown, [*shown[1:], None], strict=True):
            _paragraph("  - ", each.message)
            if place := _place(each):
                _paragraph("    ", place, dim=True)
            if following is None or following.remedy != each.remedy:
                _paragraph("  Remedy: ", each.remedy)
        if len(shown) < len(findings):
            click.secho(f"  … and {len(findings) - len(shown):,} more; --all shows them.", dim=True)
        click.echo()
    for code, count in report.omitted.items():
        click.secho(f"{count:,} more of {code}, about fewer pods or less grave, are not listed.", dim=True)
    counts = Counter(each.severity for each in report.findings)
    totals = f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}, {counts['info']:,} info."
    click.secho(totals if report.findings else "No findings.", bold=True)


def _place(finding: Finding) -> str:
    """What the message does not say itself."""
    parts = [": ".join(filter(None, (finding.config, finding.path)))]
    nodes = [each for each in finding.objects if each.startswith("Node/")]
    parts.append(", ".join(nodes[:_FIRST_FEW]) + " …" * (len(nodes) > _FIRST_FEW))
    parts.append(counted(finding.pods, "pod") if finding.pods > 1 and not nodes else "")
    return "; ".join(filter(None, parts))


def _paragraph(lead: str, text: str, dim: bool = False) -> None:
    width = min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns)
    lines = textwrap.wrap(
        printable(text),
        width,
        initial_indent=lead,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    click.secho("\n".join(lines), dim=dim or None)
