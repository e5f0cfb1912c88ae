"""A search as text or Markdown: what it came to, the trade-off, and then the winner's comparison."""

from collections.abc import Sequence

from schedviz.analysis.comparison.markdown import code_span, markdown_table, to_markdown
from schedviz.analysis.metrics import METRICS
from schedviz.analysis.tuning.goal import Goal
from schedviz.analysis.tuning.results import KnobChange, Trial
from schedviz.analysis.tuning.summary import described
from schedviz.analysis.tuning.trade_off import front
from schedviz.analysis.tuning.tune import Tuned
from schedviz.cli.reports.comparison import print_comparison
from schedviz.cli.reports.layout import Page
from schedviz.cluster.messages import counted

_CHANGE_HEADERS = ("Setting", "Base", "Winner")
_SETTINGS = {"weight": "{}", "strategy": "NodeResourcesFit: strategy", "resource": "NodeResourcesFit: weight of {}"}


def print_tuning(tuned: Tuned, goal: Goal, show_all: bool) -> None:
    page, tuning = Page(show_all), tuned.tuning
    page.line(" ".join(tuning.summary).replace("`", ""), "bold")
    page.line(_effort(tuned), "dim")
    page.table(
        f"Changes to {tuning.profile}", _CHANGE_HEADERS, [*map(_change_row, tuning.changes)], figures=range(1, 3)
    )
    if against := tuning.against:
        title = f"The trade-off with {against}, on the search's own seeds"
        page.table(title, _front_headers(goal, against), _front_rows(tuned, goal, against), figures=range(1, 3))
    if tuning.changes:
        page.line()
        print_comparison(tuned.comparison, show_all)


def tuning_as_markdown(tuned: Tuned, goal: Goal) -> str:
    tuning = tuned.tuning
    blocks = ["### Search for scheduler weights", " ".join(map(_as_markdown, tuning.summary))]
    if tuning.changes:
        rows = [(code_span(name), *values) for name, *values in map(_change_row, tuning.changes)]
        blocks.append(markdown_table(_CHANGE_HEADERS, "lrr", rows))
    if against := tuning.against:
        lines = [(*figures, code_span(changes)) for *figures, changes in _front_rows(tuned, goal, against)]
        blocks.append(markdown_table(_front_headers(goal, against), "lrrl", lines))
    return "\n\n".join([*blocks, f"<sub>{_effort(tuned)}</sub>", to_markdown(tuned.comparison)])


def _as_markdown(sentence: str) -> str:
    """No sentence quotes more than one name, and a profile's may itself hold a backtick."""
    before, _, rest = sentence.partition("`")
    name, _, after = rest.rpartition("`")
    return f"{before}{code_span(name)}{after}" if rest else sentence


def _effort(tuned: Tuned) -> str:
    tuning = tuned.tuning
    return f"{counted(len(tuned.trials) - 1, 'trial')}, in {tuning.runs:,} of {tuning.budget:,} runs."


def _change_row(change: KnobChange) -> tuple[str, str, str]:
    return _SETTINGS[change.kind].format(change.name), str(change.base or "off"), str(change.value or "off")


def _front_headers(goal: Goal, against: str) -> Sequence[str]:
    return "Trial", goal.metric, against, "Changes"


def _front_rows(tuned: Tuned, goal: Goal, against: str) -> list[tuple[str, ...]]:
    """The front, with the base and the winner wherever they stand."""
    labels = {tuned.tuning.winner: "winner", 0: "base"}
    winner_first = sorted(tuned.trials, key=lambda each: each.number not in labels)  # Among equals.
    numbers = {*labels, *(each.number for each in front(goal, winner_first, against))}
    shown = sorted((tuned.trials[each] for each in numbers), key=lambda each: goal.loss(each.metrics[goal.metric]))

    def row(trial: Trial) -> tuple[str, ...]:
        figures = (METRICS[name].shown(trial.metrics[name]) for name in (goal.metric, against))
        return labels.get(trial.number, str(trial.number)), *figures, described(trial.changes)

    return [*map(row, shown)]
