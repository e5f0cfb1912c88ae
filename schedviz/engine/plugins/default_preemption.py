"""Make room for a pod by evicting pods of lower priority, where that does the least harm.

The real scheduler tries each node in turn. We try them all together: in round N, every node takes back its Nth pod.
"""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import Ints, Mask
from schedviz.cluster.pods import Pod
from schedviz.engine.arrays import ranks_within
from schedviz.engine.framework import Args, PostFilterPlugin, Rescue
from schedviz.engine.state import State
from schedviz.engine.verdicts import FailedAttempt, count_eliminations, no_node_message, rejected
from schedviz.engine.view import WhatIf


class PreemptionArgs(Args):
    min_candidate_nodes_percentage: Annotated[int, Meta(ge=0, le=100)] = 10
    min_candidate_nodes_absolute: Annotated[int, Meta(ge=0)] = 100

    def __post_init__(self) -> None:
        if not (self.min_candidate_nodes_percentage or self.min_candidate_nodes_absolute):
            raise ValueError("`minCandidateNodesPercentage` and `minCandidateNodesAbsolute` cannot both be 0")


class _Standing:
    """What is known of each pod as a victim. A pod that has not started yet counts as starting last."""

    def __init__(self, cluster: Cluster) -> None:
        times = (pod.source.status.start_time if pod.node != NOWHERE else None for pod in cluster.pods)
        self.started = np.array([each.timestamp() if each else math.inf for each in times])
        self.by_importance = np.lexsort((self.started, -cluster.priorities))
        self.minus_priorities = -cluster.priorities[self.by_importance]
        self.allowed = np.array([each.allowed for each in cluster.budgets], np.int64)
        pairs = [(pod.index, index) for index, each in enumerate(cluster.budgets) for pod in each.pods]
        self.covered, self.covering = np.array(pairs, np.int64).reshape(-1, 2).T


@dataclass(frozen=True)
class _Evictions:
    """Pods on some nodes, most important first."""

    nodes: Ints
    pods: Ints
    rows: Ints
    """Each pod's node, as a place in `nodes`."""


class DefaultPreemption(PostFilterPlugin):
    name = "DefaultPreemption"
    args_type = PreemptionArgs
    reads_only_template = True

    def __init__(self, state: State, args: PreemptionArgs) -> None:
        super().__init__(state, args)
        self._args = args

    def post_filter(self, attempt: FailedAttempt) -> Rescue:
        pod = attempt.pod
        if obstacle := self._obstacle(attempt):
            return Rescue(f"preemption: not eligible due to {obstacle}.")
        potential = attempt.resolvable.nonzero()[0]
        lesser = self._lesser_pods(pod) if len(potential) else potential
        occupied = np.zeros(len(self.nodes) + 1, bool)  # Pods that are nowhere mark the extra entry.
        occupied[self.state.node_of[lesser]] = True
        potential = np.roll(potential, -self.state.luck.offset(pod.key, len(potential))) if len(lesser) else potential
        tried = potential[occupied[potential]]
        reasons = {
            "Preemption is not helpful for scheduling": len(self.nodes) - len(potential),
            "No preemption victims found for incoming pod": len(potential) - len(tried),
        }
        if len(tried):
            verdicts = attempt.filter(self._without(attempt, self._on(tried, lesser)))
            failed = rejected(verdicts)
            if len(helpful := tried if failed is None else tried[~failed]):
                return self._best(attempt, helpful, lesser, self._candidates_wanted(len(potential)))
            reasons |= count_eliminations(verdicts, np.ones(len(tried), bool))[0]
        message = f"preemption: {no_node_message(len(self.nodes), reasons)}"
        return Rescue(message, unnominated=[pod] if pod.index in self.state.nominated else [])

    def _obstacle(self, attempt: FailedAttempt) -> str | None:
        pod = attempt.pod
        if pod.template.spec.preemption_policy == "Never":
            return "preemptionPolicy=Never"
        promised = self.state.nominated.get(pod.index)
        if promised is not None and attempt.resolvable[promised]:
            for other in self.state.pods_on(promised):
                if other.template.priority < pod.template.priority and _is_being_preempted(other):
                    return "a terminating pod on the nominated node"
        return None

    def _candidates_wanted(self, nodes: int) -> int:
        share = nodes * self._args.min_candidate_nodes_percentage // 100
        return max(share, self._args.min_candidate_nodes_absolute, 1)

    def _lesser_pods(self, pod: Pod) -> Ints:
        if pod.template.priority <= self.cluster.derived(_lowest_priority):
            return np.zeros(0, np.int64)
        standing = self.cluster.derived(_Standing)
        return standing.by_importance[standing.minus_priorities.searchsorted(-pod.template.priority, "right") :]

    def _on(self, nodes: Ints, pods: Ints) -> _Evictions:
        row_of = np.full(len(self.nodes) + 1, -1)
        row_of[nodes] = np.arange(len(nodes))
        rows = row_of[self.state.node_of[pods]]
        there = (rows >= 0).nonzero()[0]
        return _Evictions(nodes, pods[there], rows[there])

    def _without(self, attempt: FailedAttempt, evictions: _Evictions) -> WhatIf:
        view = WhatIf(attempt.view, evictions.nodes)
        view.remove(evictions.rows, evictions.pods)
        return view

    def _best(self, attempt: FailedAttempt, helpful: Ints, lesser: Ints, wanted: int) -> Rescue:
        victims, violations = self._fewest_victims(attempt, self._on(helpful[:wanted], lesser))
        row = self._least_harmful(attempt.pod, victims, violations)
        if violations[row] and len(helpful) > wanted:
            # Upstream searches on until it finds one node that breaks no budget.
            others, their_violations = self._fewest_victims(attempt, self._on(helpful[wanted:], lesser))
            if not their_violations.all():
                victims, row = others, int(their_violations.argmin())
        node, pods, priority = int(victims.nodes[row]), self.cluster.pods, attempt.pod.template.priority
        outranked = [pods[each] for each, promised in self.state.nominated.items() if promised == node]
        return Rescue(
            node=node,
            victims=[pods[each] for each in victims.pods[victims.rows == row]],
            unnominated=[each for each in outranked if each.template.priority < priority],
        )

    def _fewest_victims(self, attempt: FailedAttempt, evicted: _Evictions) -> tuple[_Evictions, Ints]:
        """Take pods back one by one, those under a spent budget first. Also gives each node's budget violations."""
        pods, rows, view = evicted.pods, evicted.rows, self._without(attempt, evicted)
        violating = self._violating(evicted)
        order = (rows * 2 + ~violating).astype(np.uint16).argsort(kind="stable")
        turns = ranks_within(rows[order])
        order = order[turns.astype(np.uint16).argsort(kind="stable")]
        is_victim = np.zeros(len(pods), bool)
        for returning in np.split(order, np.bincount(turns).cumsum()[:-1]):
            view.add(rows[returning], pods[returning])
            if (failed := rejected(attempt.filter(view))) is not None:
                leaving = returning[failed[rows[returning]]]
                view.remove(rows[leaving], pods[leaving])
                is_victim[leaving] = True
        violations = np.bincount(rows[is_victim & violating], minlength=len(evicted.nodes))
        return _Evictions(evicted.nodes, pods[is_victim], rows[is_victim]), violations

    def _violating(self, evicted: _Evictions) -> Mask:
        """On each node, pods spend their budgets in order of importance, and violate one that is spent."""
        standing, violating = self.cluster.derived(_Standing), np.zeros(len(evicted.pods), bool)
        if len(standing.covered):
            place_of = np.full(len(self.cluster.pods), -1)
            place_of[evicted.pods] = np.arange(len(evicted.pods))
            places = place_of[standing.covered]
            places, budgets = places[places >= 0], standing.covering[places >= 0]
            accounts = evicted.rows[places] * len(standing.allowed) + budgets
            order = np.lexsort((places, accounts))
            violating[places[order][ranks_within(accounts[order]) >= standing.allowed[budgets[order]]]] = True
        return violating

    def _least_harmful(self, pod: Pod, victims: _Evictions, violations: Ints) -> int:
        # Victims are in order of importance, so a node's first is the earliest to start among its highest priority.
        rows, first, count = np.unique(victims.rows, return_index=True, return_counts=True)
        foremost = victims.pods[first]
        priorities = self.cluster.priorities
        criteria = (
            violations[rows],
            priorities[foremost],
            np.bincount(victims.rows, priorities[victims.pods] + 2**31)[rows],
            count,
            -self.cluster.derived(_Standing).started[foremost],
            ~self.state.luck.of(pod.key, victims.nodes[rows]),
        )
        return int(rows[np.lexsort(criteria[::-1])[0]])


def _lowest_priority(cluster: Cluster) -> int:
    return int(cluster.priorities.min())


def _is_being_preempted(pod: Pod) -> bool:
    target = pod.source.status.condition("DisruptionTarget")
    return (
        pod.template.terminating
        and target is not None
        and (target.status, target.reason) == ("True", "PreemptionByScheduler")
    )
