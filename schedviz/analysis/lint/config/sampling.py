"""`percentageOfNodesToScore`, for the size of the cluster."""

from collections.abc import Iterator

from schedviz.analysis.lint.config.subjects import WrittenProfile
from schedviz.analysis.lint.results import Finding, Severity
from schedviz.cluster.messages import counted
from schedviz.engine.sampling import nodes_to_find

_FIELD = "percentageOfNodesToScore"
_LOW = 10
_LARGE = 1000


def sampling(profile: WrittenProfile) -> Iterator[Finding]:
    if advice := profile.resolved.compares_nodes and _advice(profile):
        if _FIELD in profile.written:
            yield profile.finding("sampling", *advice, _FIELD)
        else:
            yield profile.config.finding("sampling", *advice, _FIELD)


def _advice(profile: WrittenProfile) -> tuple[Severity, str, str] | None:
    name, percentage, fleet = profile.name, profile.resolved.percentage_of_nodes, profile.setting.fleet
    raise_it = f"Raise `{_FIELD}`, up to 100, if placement matters more than the number of pods scheduled each second."
    if not fleet:
        message = f"In {name}, `{_FIELD}` is {percentage}, so in a large cluster most nodes are never considered."
        return ("info", message, raise_it) if 0 < percentage < _LOW else None
    nodes, wanted = fleet.nodes, nodes_to_find(fleet.nodes, percentage)
    usual = nodes_to_find(nodes, 0)
    if wanted >= nodes and 0 < percentage < 100:
        message = (
            f"In {name}, `{_FIELD}: {percentage}` has no effect on {counted(nodes, 'node')}: the scheduler always "
            "looks for at least 100 that fit."
        )
        return "info", message, "Remove it, unless the cluster will grow past 100 nodes."
    if wanted >= nodes:
        message = (
            f"In {name}, every pod is tried on all {nodes:,} nodes, where the default stops at {usual:,} that fit. "
            "That finds the best node, but schedules fewer pods each second."
        )
        return ("info", message, f"Remove `{_FIELD}` if pods wait in the queue.") if nodes >= _LARGE else None
    if profile.packing_points:
        message = (
            f"In {name}, the search stops once {wanted:,} of the {nodes:,} nodes fit. Packing sees only those, so it "
            "can start on an empty node while a fuller one has room."
        )
        return "warning", message, raise_it
    if wanted < usual and percentage < _LOW:
        message = (
            f"In {name}, `{_FIELD}: {percentage}` stops the search once {wanted:,} of the {nodes:,} nodes fit, where "
            f"the default goes on to {usual:,}. A node that a pod prefers is seldom among them."
        )
        return "warning", message, raise_it
    message = (
        f"In {name}, the search stops once {wanted:,} of the {nodes:,} nodes fit. Only those are scored, so the best "
        "node can be missed."
    )
    return "info", message, raise_it
