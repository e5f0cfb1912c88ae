"""Who is evicted for a preempting pod, and which of upstream's criteria chose that node over the others."""

from schedviz.analysis.diagnosis.results import Criterion, Preemption, PreemptionCandidate, Victim
from schedviz.analysis.diagnosis.words import named
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.messages import counted
from schedviz.cluster.quantity import in_units
from schedviz.engine.plugins.default_preemption import Preempted
from schedviz.engine.plugins.victims import Candidate

_SHOWN = 5
_CRITERIA: tuple[Criterion, ...] = ("budget", "priority", "priority-sum", "victims", "start-time")
"""One for each field of `Harm`."""


def tell_preemption(cluster: Cluster, rescue: Preempted) -> Preemption:
    chosen, shortlist = rescue.chosen, rescue.shortlist
    best = [shortlist[place] for place in shortlist.least_harmful_first[:_SHOWN]]
    is_listed = best[0].node == chosen.node
    rivals = best[1:] if is_listed else best[:-1] or best
    rows = [
        PreemptionCandidate(cluster.nodes.names[each.node], _victims(cluster, each), _lost_on(each, chosen))
        for each in (chosen, *rivals)
    ]
    notes = []
    if chosen.harm.violations:
        notes.append(
            f"This breaks the disruption budget {_broken(rows[0])}. Preemption spares budgets only where it can, "
            "and found no node where it could."
        )
    if rescue.is_sample:
        notes.append(
            "Preemption stops once it has enough candidates, and begins at a random node, "
            "so the real scheduler may weigh others."
        )
    criterion = (rows[1].lost_on if rivals else None) or "only"
    return Preemption(criterion, _why(rows), notes, rows, len(shortlist) + (not is_listed))


def _lost_on(rival: Candidate, chosen: Candidate) -> Criterion | None:
    if rival is chosen:
        return None
    differing = (name for name, own, best in zip(_CRITERIA, rival.harm, chosen.harm, strict=True) if own != best)
    criterion: Criterion = next(differing, "tie")
    # Upstream adds 2**31 to each priority in the sum, so that the number of victims nearly always decides it.
    return "victims" if criterion == "priority-sum" and rival.harm.victims > chosen.harm.victims else criterion


def _why(rows: list[PreemptionCandidate]) -> str:
    chosen, node = rows[0], rows[0].node
    if len(rows) == 1:
        return f"`{node}` is the only node found where evicting pods of lower priority makes room."
    rival, other = rows[1], rows[1].node
    ours, theirs = ([victim.priority for victim in each.victims] for each in (chosen, rival))
    evicted, spared = counted(len(ours), "pod"), counted(len(theirs), "pod")
    match rival.lost_on:
        case "budget" if any(each.breaks_budget for each in chosen.victims):
            return f"`{node}` was chosen because fewer of its victims break a disruption budget than on `{other}`."
        case "budget":
            return (
                f"`{node}` was chosen because evicting {evicted} there breaks no disruption budget, "
                f"while evicting {spared} on `{other}` would break {_broken(rival)}."
            )
        case "priority":
            return (
                f"`{node}` was chosen because its most important victim has the lowest priority: "
                f"{max(ours):,}, against {max(theirs):,} on `{other}`."
            )
        case "priority-sum":
            return (
                f"`{node}` was chosen because its victims' priorities add up to the least: "
                f"{sum(ours):,}, against {sum(theirs):,} on `{other}`."
            )
        case "victims":
            return f"`{node}` was chosen because it needs fewer evictions: {evicted}, against {spared} on `{other}`."
        case "start-time":
            return f"`{node}` was chosen over `{other}` because its most important victims started later."
    return f"`{node}` and `{other}` are equal by every criterion, so the real scheduler may choose either."


def _broken(candidate: PreemptionCandidate) -> str:
    return named(dict.fromkeys(name for each in candidate.victims if each.breaks_budget for name in each.budgets))


def _victims(cluster: Cluster, candidate: Candidate) -> list[Victim]:
    budgets = cluster.derived(_budgets_by_pod)
    return [
        Victim(
            pod.key,
            pod.template.priority,
            {name: in_units(name, amount) for name, amount in sorted(pod.template.held.items())},
            budgets.get(pod.index, []),
            breaks,
        )
        for pod, breaks in zip(candidate.victims, candidate.violating.tolist(), strict=True)
    ]


def _budgets_by_pod(cluster: Cluster) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for budget in cluster.budgets:
        for pod in budget.pods:
            names.setdefault(pod.index, []).append(budget.key)
    return names
