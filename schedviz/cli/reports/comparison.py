"""A comparison as text."""

from schedviz.analysis.comparison import rows
from schedviz.analysis.comparison.results import Comparison
from schedviz.cli.reports.layout import Page
from schedviz.cluster.messages import counted


def print_comparison(comparison: Comparison, show_all: bool) -> None:
    page = Page(show_all)
    page.line(" ".join(comparison.verdict), "bold")
    page.line(comparison.caveat, "dim")
    page.table(rows.scope(comparison), rows.METRIC_HEADERS, rows.metric_rows(comparison), figures=range(1, 6))
    headers, workloads = rows.workload_table(comparison)
    page.table("Workloads, the worst hit first", headers, workloads, most=15, figures=range(1, len(headers)))
    page.table(
        f"{counted(len(comparison.moved), 'pod')} placed elsewhere: {rows.causes(comparison)}",
        rows.MOVE_HEADERS,
        [(each.pod, each.from_, each.to, rows.why(each)) for each in rows.tipped_first(comparison)],
        most=15,
    )
    page.table(
        "Requirements",
        ("Requirement", "Result", "Why"),
        [(each.expression, "met" if each.met else "NOT MET", each.detail) for each in comparison.requirements],
        most=len(comparison.requirements),
    )
    if comparison.moved:
        page.line()
        page.line(f"Pods are those of seed {comparison.seeds[0]}. For one pod's scores: compare --pod NS/NAME", "dim")
