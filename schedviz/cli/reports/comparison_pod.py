"""One pod under two configurations, as text."""

from collections.abc import Sequence

from schedviz.analysis.comparison.contrast import Contrast
from schedviz.analysis.comparison.results import Comparison, Move
from schedviz.analysis.results import Explanation, NodeResult
from schedviz.cli.reports.layout import Page


def print_contrast(contrast: Contrast, comparison: Comparison, show_all: bool) -> None:
    page, base, proposed, move = Page(show_all), contrast.base, contrast.proposed, contrast.move
    if base.outcome == "bound":
        page.line(f"{base.pod} runs on {base.node}, and neither side schedules it again.", "bold")
    else:
        page.line(f"{base.pod} {_fate(base)} in the base, and {_fate(proposed)} as proposed.", "bold")
    for side, explanation in (("Base", base), ("Proposed", proposed)):
        evictions = [each.message for each in explanation.warnings if each.code == "preempted"]
        for message in filter(None, [explanation.message, *evictions]):
            page.line(f"{side}: {message}")
    if move:
        page.line(_cause(move))
        if all(each.pod != move.pod for each in comparison.moved):
            page.line("Another replica takes or leaves its place, so it is not listed as a move.")
    if base.outcome != "bound":
        _print_scores(page, "Each in its own replay", base, proposed, [base.node, proposed.node])
    same_state = contrast.base_on_same_state
    if move and same_state and same_state.nodes != base.nodes:
        title = "Both on the cluster as the proposed replay had it"
        _print_scores(page, title, same_state, proposed, [move.rival or move.from_, move.to])


def _fate(explanation: Explanation) -> str:
    return f"goes to {explanation.node}" if explanation.node else f"is {explanation.outcome}"


def _cause(move: Move) -> str:
    if move.plugin is None:
        return f"It only follows earlier moves: after those, the base would choose {move.to} too."
    instead = f"choose {move.rival}" if move.rival else "find no node"
    what = {"score": f"The score of {move.plugin}", "filter": move.plugin, "sampling": move.plugin}[move.cause]
    return f"{what} tips it: on the same cluster, the base would {instead}."


def _print_scores(
    page: Page, title: str, base: Explanation, proposed: Explanation, names: Sequence[str | None]
) -> None:
    columns = [
        (side, next(each for each in explanation.nodes if each.name == name))
        for side, explanation in (("Base", base), ("Proposed", proposed))
        for name in dict.fromkeys(names)
        if name and explanation.nodes
    ]
    old, new = ({each.plugin: each.weight for each in explanation.scorers} for explanation in (base, proposed))
    rows = [
        (
            plugin,
            _weights(
                old.get(plugin, "off") if base.scorers else "", new.get(plugin, "off") if proposed.scorers else ""
            ),
            *(f"{node.scores[plugin].weighted:,}" if plugin in node.scores else "" for _, node in columns),
        )
        for plugin in old | new
        if any(plugin in node.scores for _, node in columns)
    ]
    headers = ("Plugin", "Weight", *(f"{side}\n{node.name}" for side, node in columns))
    if columns:
        totals = ("Total", "", *(_total(node) for _, node in columns))
        page.table(title, headers, [*rows, totals], figures=range(1, len(headers)))
    for side, node in columns:
        for failure in node.failed:
            page.line(f"{side}: {node.name} fails {failure.plugin}: {failure.detail}", "dim")


def _weights(old: int | str, new: int | str) -> str:
    return " → ".join(str(each) for each in dict.fromkeys((old, new)) if each != "")


def _total(node: NodeResult) -> str:
    if node.total is not None:
        return f"{node.total:,}"
    return "filtered out" if node.failed else "the only node" if node.examined else "not examined"
