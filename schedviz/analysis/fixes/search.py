"""Find the least invasive changes that give a pod a node.

Proposals come from the filters' verdicts at the pod's step, and are tried cheapest first. Each is screened at that
step alone, and then proved by a whole run of its scenario, just as `schedviz run --scenario` would make it.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from schedviz.analysis.explain import find_pod
from schedviz.analysis.fixes.change import Cost, edits_by_pod, steps_of
from schedviz.analysis.fixes.commands.pod_edits import instructions_for
from schedviz.analysis.fixes.notes import why_none
from schedviz.analysis.fixes.proposals import MOST_CHANGES, Proposal, proposals
from schedviz.analysis.fixes.results import Fix, Fixes
from schedviz.analysis.fixes.situation import Situation
from schedviz.analysis.scenario import parse_scenario, to_plain
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.caveats import KEEP_IN_PLACE
from schedviz.cluster.collection import collection_paused
from schedviz.cluster.messages import InputError, some_of
from schedviz.engine.decision import Decision

_MOST_FIXES = 5
# Work is counted, not timed, so that the same input always gets the same fixes. A unit is about a microsecond.
_PER_OBJECT, _PER_DECISION, _LEAST_PER_TRIAL = 8, 130, 30_000
_BUDGET = 3_600_000
_MORE_FOR_A_FIRST_FIX = 3
_FEWEST_TRIALS = 4
_RUNS_TO_BE_THOROUGH = 15


def find_fixes(
    simulation: Simulation,
    decisions: Sequence[Decision],
    pod_key: str,
    progress: Callable[[int, int], None] | None = None,
) -> Fixes:
    """`decisions` are the simulation's. A pod that has a node has no fixes, and no note."""
    pod = find_pod(simulation, pod_key)
    step = next((step for step in reversed(range(len(decisions))) if decisions[step].pod == pod.key), None)
    if step is None or decisions[step].node:
        return Fixes([])
    if (name := simulation.options.profile or pod.template.spec.scheduler_name) not in simulation.config.profiles:
        return Fixes([], f"No fix can be proved without the configuration of the scheduler {name}.")
    return _Search(simulation, decisions, step, progress).run()


def _placed(log: Sequence[Decision]) -> dict[str, Decision]:
    """The decisions that still stand at the end."""
    placed = {}
    for decision in log:
        if decision.node:
            placed[decision.pod] = decision
        for victim in decision.victims or ():
            placed.pop(victim, None)
    return placed


class _Search:
    def __init__(
        self, simulation: Simulation, log: Sequence[Decision], step: int, progress: Callable[[int, int], None] | None
    ) -> None:
        self._simulation, self._log, self._key, self._progress = simulation, log, log[step].pod, progress
        # If its retry failed for other reasons, those at the end of the run are as worth removing as the first.
        self._steps = [step, len(log)] if log[step].retry_message else [step]
        self._own_steps = to_plain(simulation.scenario)
        cluster = simulation.cluster
        self._screening_work = max(_LEAST_PER_TRIAL, _PER_OBJECT * (len(cluster.pods) + len(cluster.nodes)))
        self._run_work = _PER_DECISION * len(log)
        self._is_thorough = (self._screening_work + self._run_work) * _RUNS_TO_BE_THOROUGH <= _BUDGET
        self._spent = self._trials = 0
        self._waiting: list[tuple[float, int, Proposal, int]] = []
        self._arrivals = count()
        self._seen: set[tuple[str, int]] = set()
        self._proved: list[tuple[Proposal, Fix]] = []

    def run(self) -> Fixes:
        situations = [Situation(self._simulation, self._log, step, self._key) for step in self._steps]
        for situation in situations:
            self._queue(self._following(Proposal(()), situation), situation.step)
        is_cut_short = False
        while self._waiting and len(self._best()) < _MOST_FIXES:
            _, _, proposal, step = heapq.heappop(self._waiting)
            if self._is_worth_trying(proposal):
                if is_cut_short := self._is_spent():
                    break
                with collection_paused():
                    self._try(proposal, step)
        if not (best := self._best()):
            stopped = "The search ended before it found a fix, since each trial takes a whole run."
            return Fixes([], stopped if is_cut_short else why_none(situations[-1]))
        return Fixes([fix for _, fix in best], " ".join(self._remarks(best[0][0], situations[0])) or None)

    def _best(self) -> list[tuple[Proposal, Fix]]:
        ranked = sorted(self._proved, key=lambda each: each[0].cost)
        return [each for each in ranked if _tier(each[0]) == _tier(ranked[0][0])]

    def _remarks(self, best: Proposal, situation: Situation) -> Iterator[str]:
        if _tier(best):
            yield "Nothing sounder was found: these are last resorts."
        if not KEEP_IN_PLACE.isdisjoint(situation.pod.template.caveats):
            yield "The pod uses something that is not modelled, which the proofs leave out; see the warnings."
        if self._own_steps:
            yield "The commands leave out the run's own scenario, which must be made true first."
        if node := not situation.pod.rejection and situation.pod.source.spec.node_name:
            yield f"The pod runs on {node} today, and is pending only in this replay."

    def _is_spent(self) -> bool:
        if self._proved:
            return self._spent + self._screening_work + self._run_work > _BUDGET
        return self._spent > _BUDGET * _MORE_FOR_A_FIRST_FIX and self._trials >= _FEWEST_TRIALS

    def _is_worth_trying(self, proposal: Proposal) -> bool:
        return not any(
            _tier(each) < _tier(proposal) or (_tier(each) == _tier(proposal) and each.families <= proposal.families)
            for each, _ in self._proved
        )

    def _queue(self, found: Iterable[Proposal], step: int) -> None:
        for each in found:
            if len(each.changes) <= MOST_CHANGES and (each.description, step) not in self._seen:
                self._seen.add((each.description, step))
                heapq.heappush(self._waiting, (each.cost, next(self._arrivals), each, step))

    def _following(self, tried: Proposal, situation: Situation) -> Iterator[Proposal]:
        most = MOST_CHANGES - len(tried.changes)
        for each in proposals(situation, self._simulation.cluster, most, self._is_thorough):
            # Only a second raise of a quota includes the first, and so can stand in for it.
            if all(kind == "quota" for kind, _ in each.families & tried.families):
                yield tried.followed_by(each)

    def _try(self, proposal: Proposal, step: int) -> None:
        if not edits_by_pod(proposal.changes).keys() <= self._simulation.cluster.pod_by_key.keys():
            return  # It would change a DaemonSet's pod on a node that is yet to be added.
        if self._progress:
            self._progress(min(self._spent, _BUDGET - 1) * 100 // _BUDGET, 100)
        self._spent, self._trials = self._spent + self._screening_work, self._trials + 1
        try:
            scenario = parse_scenario(self._own_steps + steps_of(proposal.changes, self._simulation.cluster))
            trial = self._simulation.under(scenario)
        except InputError:  # It passes a limit, such as that on nodes.
            return
        if self._key not in trial.cluster.pod_by_key:
            return
        situation = Situation(trial, self._log, step, self._key)
        # A new priority means a new place in the queue, of which the old log tells nothing.
        moves_up = situation.pod.template.priority > self._simulation.cluster.pod_by_key[self._key].template.priority
        if not moves_up and not situation.finds_a_node():
            self._queue(self._following(proposal, situation), step)
            return
        self._spent += self._run_work
        log = trial.scheduler().run()
        decision = (placed := _placed(log)).get(self._key)
        if decision:
            proved = Proposal(proposal.changes, bool(decision.victims) and not moves_up)
            if self._is_worth_trying(proved):
                self._proved.append((proved, self._fix(proposal, trial, decision, placed)))
            if proved.cost <= proposal.cost:
                return
        if fallback := next((each.otherwise for each in proposal.changes if each.otherwise), None):
            # Just ahead of its equals, so that one model of node is tried to the end before the next.
            following = proposal.followed_by(Proposal((fallback,), proposal.evicts))
            heapq.heappush(self._waiting, (following.cost, -next(self._arrivals), following, step))
        elif not (own := next(each for each in reversed(log) if each.pod == self._key)).node:
            self._queue(self._following(proposal, Situation(trial, log, log.index(own), self._key)), step)

    def _fix(self, proposal: Proposal, trial: Simulation, decision: Decision, placed: dict[str, Decision]) -> Fix:
        changes = proposal.changes
        told = instructions_for(edits_by_pod(changes), self._simulation.cluster)
        caveats = []
        if victims := decision.victims or []:
            caveats.append(f"The pod gets its node by evicting {some_of(victims)}.")
        if displaced := [key for key in _placed(self._log) if key not in placed and key not in victims]:
            caveats.append(f"In the same run, this leaves {some_of(displaced)} without a node instead.")
        if any(each.kind == "add-nodes" for each in changes) and decision.node in self._simulation.cluster.nodes.index:
            caveats.append(f"Pods ahead in the queue go to the new room, which leaves {decision.node} to this one.")
        caveats += [text for change in changes for text in change.caveats] + told.caveats
        return Fix(
            proposal.description,
            decision.node or "",
            to_plain(trial.scenario),
            [each.kind for each in changes],
            [command for change in changes for command in change.commands] + told.commands,
            list(dict.fromkeys(caveats)),
        )


def _tier(proposal: Proposal) -> int:
    """0 for a sound fix. A higher tier is offered only if all lower ones are empty."""
    return int(proposal.cost // Cost.LAST_RESORT)
