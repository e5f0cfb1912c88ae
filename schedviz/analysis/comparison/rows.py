"""A comparison's tables as rows of text, for the terminal and for Markdown."""

from collections import Counter

from schedviz.analysis.comparison.results import Comparison, MetricChange, Move, WorkloadChange
from schedviz.analysis.metrics import METRICS
from schedviz.cluster.messages import counted

METRIC_HEADERS = ("Metric", "Today", "Base", "Proposed", "Difference", "Noise", "Change")
_WORKLOAD_HEADERS = ("Workload", "Pods", "Moved", "Newly pending", "No longer pending", "Newly preempted", "Zone skew")
MOVE_HEADERS = ("Pod", "From", "To", "Why")


def scope(comparison: Comparison) -> str:
    size = f"{counted(comparison.nodes, 'node')}, {counted(comparison.pods, 'pod')}"
    return f"{size}, {counted(len(comparison.seeds), 'seed')}, Kubernetes {comparison.kubernetes_version}"


def metric_rows(comparison: Comparison) -> list[tuple[str, ...]]:
    return [_metric_row(name, each, len(comparison.seeds) > 1) for name, each in comparison.metrics.items()]


def _metric_row(name: str, each: MetricChange, has_noise: bool) -> tuple[str, ...]:
    shown, difference = METRICS[name].shown, each.proposed - each.base
    return (
        name,
        *map(shown, (each.actual, each.base, each.proposed)),
        f"{'+' if difference > 0 else '-'}{shown(abs(difference))}" if difference else "",
        f"±{shown(each.noise)}" if has_noise else "unknown",
        {"none": "", "noise": "within noise"}.get(each.change, each.change),
    )


def workload_table(comparison: Comparison) -> tuple[list[str], list[list[str]]]:
    """Headers and rows, without the columns that are empty."""
    rows = [_workload_row(each) for each in comparison.workloads]
    used = [place for place in range(len(_WORKLOAD_HEADERS)) if any(row[place] for row in rows)]
    return [_WORKLOAD_HEADERS[place] for place in used], [[row[place] for place in used] for row in rows]


def _workload_row(each: WorkloadChange) -> tuple[str, ...]:
    counts = each.pods, each.moved, len(each.newly_pending), len(each.no_longer_pending), len(each.newly_preempted)
    shown, skew = METRICS["zone_skew"].shown, ""
    if each.spread in ("better", "worse"):
        skew = f"{shown(each.zone_skew_base or 0)} → {shown(each.zone_skew_proposed or 0)}, {each.spread}"
    return each.workload, *(f"{count:,}" if count else "" for count in counts), skew


def tipped_first(comparison: Comparison) -> list[Move]:
    return sorted(comparison.moved, key=lambda each: each.plugin is None)


def why(move: Move) -> str:
    if move.plugin is None:
        return "followed earlier moves"
    return move.plugin if move.cause == "sampling" else f"{move.plugin} ({move.cause})"


def causes(comparison: Comparison) -> str:
    """`12 by NodeResourcesFit (score), 3 followed earlier moves`."""
    counts = Counter(f"by {why(each)}" if each.plugin else why(each) for each in comparison.moved)
    return ", ".join(f"{count:,} {cause}" for cause, count in counts.most_common())
