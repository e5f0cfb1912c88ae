"""A comparison as a comment for a pull request."""

import re
from collections.abc import Iterable, Sequence

from schedviz.analysis.comparison import rows
from schedviz.analysis.comparison.results import Comparison
from schedviz.cluster.messages import counted

_BYTES_IN_A_LIST = 12_000
"""Four lists and the rest stay well under the 65,536 characters that GitHub takes in a comment."""
_MOST_ROWS = 50
_LONGEST_TEXT = 600
_PLAIN_WORD = re.compile(r"""[("']?([A-Za-z]+(['-][A-Za-z]+)*|[0-9][0-9.,]*(%|[KMGTPE]i)?)[)"']?[.,:;?]?""")


def to_markdown(comparison: Comparison) -> str:
    blocks = ["### Scheduler configuration change", f"**{' '.join(comparison.verdict)}**"]
    if results := sorted(comparison.requirements, key=lambda each: each.met):
        lines = [
            (code_span(each.expression), "✅ met" if each.met else "❌ **not met**", each.detail) for each in results
        ]
        blocks.append(markdown_table(("Requirement", "Result", "Why"), "lll", lines))
    metrics = [
        (code_span(name), *figures, f"**{change}**" if change in ("better", "worse") else change)
        for name, *figures, change in rows.metric_rows(comparison)
    ]
    blocks.append(markdown_table(rows.METRIC_HEADERS, "lrrrrrl", metrics))
    if comparison.warnings:
        blocks += ["**Warnings**", _bounded([f"- {_prose(each.message)}" for each in comparison.warnings])]
    if comparison.workloads:
        headers, workloads = rows.workload_table(comparison)
        workloads = [[code_span(name), *rest] for name, *rest in workloads]
        title = f"{counted(len(comparison.workloads), 'workload')} affected"
        blocks.append(_folded(title, markdown_table(headers, "l".ljust(len(headers), "r"), workloads)))
    if comparison.moved:
        moves = [
            (*map(code_span, (each.pod, each.from_, each.to)), rows.why(each)) for each in rows.tipped_first(comparison)
        ]
        title = f"{counted(len(moves), 'pod')} placed elsewhere: {rows.causes(comparison)}"
        blocks.append(_folded(title, markdown_table(rows.MOVE_HEADERS, "llll", moves)))
    blocks.append(f"<sub>{comparison.caveat} {rows.scope(comparison)}.</sub>")
    return "\n\n".join(blocks) + "\n"


def code_span(text: str) -> str:
    """Nothing in a code span is a tag, a link or a mention. A backtick could end the span, and a bar its cell."""
    shown = "".join(each if each.isprintable() and each not in "`|" else "\ufffd" for each in text[:_LONGEST_TEXT])
    return f"`{shown or ' '}`"


def _prose(text: str) -> str:
    """A warning quotes names from the input, so whatever is not a plain word or number goes into a code span."""
    words = []
    for piece in re.findall(r"`[^`]*`\S*|\S+", text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT)):
        word = piece.rstrip(".,:;?") or piece
        words.append(piece if _PLAIN_WORD.fullmatch(piece) else code_span(word.replace("`", "")) + piece[len(word) :])
    return " ".join(words)


def markdown_table(headers: Sequence[str], alignments: str, lines: Iterable[Sequence[str]]) -> str:
    rule = ["---:" if each == "r" else "---" for each in alignments]
    head, rule_line, *body = (f"| {' | '.join(cells)} |" for cells in (headers, rule, *lines))
    return f"{head}\n{rule_line}\n{_bounded(body)}"


def _bounded(lines: Sequence[str]) -> str:
    kept, size = [], 0
    for line in lines[:_MOST_ROWS]:
        if (size := size + len(line.encode()) + 1) > _BYTES_IN_A_LIST:
            break
        kept.append(line)
    return "\n".join(kept) + (f"\n\n… and {len(lines) - len(kept):,} more." if len(kept) < len(lines) else "")


def _folded(title: str, body: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
