"""Why a pod moved: ask both configurations about it, with the cluster as the proposed replay had it just then."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from schedviz.analysis.comparison.moves import Shift
from schedviz.analysis.comparison.results import Cause, Move
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.node_table import Ints, Mask
from schedviz.cluster.pods import Pod
from schedviz.engine.history import History
from schedviz.engine.pipeline import Pipeline, Ranking
from schedviz.engine.scheduler import Scheduler

SAMPLING = "percentageOfNodesToScore"


class _Opinion:
    """One profile's scheduling cycle for one pod. It holds until the state changes."""

    def __init__(self, pipeline: Pipeline, pod: Pod, start: int) -> None:
        self.pipeline, self._pod, self._plan = pipeline, pod, pipeline.plan(pod.template)
        self._search = pipeline.search(pod, self._plan, start)
        self.feasible = self._search.found.feasible
        self.saw_every_node = self._search.found.examined is None
        self._ranking = pipeline.rank(pod, self._plan, self.feasible) if len(self.feasible) > 1 else None
        self.node: int | None
        if len(self.feasible):
            self.node = self.feasible.item(self._ranking.winner if self._ranking else 0)
        else:
            self.node = pipeline.rescue(pod, self._plan, self._search).node

    def rank(self, nodes: Ints) -> Ranking:
        if self._ranking and np.array_equal(nodes, self.feasible):
            return self._ranking
        return self.pipeline.rank(self._pod, self._plan, nodes)

    @cached_property
    def rejections(self) -> dict[str, Mask]:
        """By filter plugin, in their order."""
        if self._search.refusal:
            return {self._search.refusal[0]: self.pipeline.state.cluster.nodes.everywhere}
        masks: dict[str, Mask] = {}
        for plugin, rejections in self._search.verdicts:
            for each in rejections:
                masks[plugin.name] = each.nodes | masks.get(plugin.name, False)
        return masks


def attribute(
    base: Simulation, proposed: Simulation, histories: tuple[History, History], shifts: Iterable[Shift]
) -> Iterator[Move]:
    """In the order of the proposed replay's decisions, and in one pass through its log."""
    base_history, history = histories
    new = proposed.scheduler()
    old, names = Scheduler(new.state, base.config, base.options.profile), proposed.cluster.nodes.names
    by_step = {history.last_attempt[each.pod.key]: each for each in shifts}
    for step in history.walk(new, sorted(by_step)):
        pod, source, target = by_step[step]
        before, after = old.pipeline_for(pod), new.pipeline_for(pod)
        assert before
        assert after
        start = history.log[step].search_start
        was = _Opinion(before, pod, start)
        found: tuple[str | None, Cause] = None, "followed"
        if was.node != target:
            found = _tipped(was, _Opinion(after, pod, start))
        elif before.nodes_to_find != after.nodes_to_find and not was.saw_every_node:
            # Searches of another length begin elsewhere, even if no earlier pod has moved.
            own_start = base_history.log[base_history.last_attempt[pod.key]].search_start
            if (was := _Opinion(before, pod, own_start)).node != target:
                found = SAMPLING, "sampling"
        rival = None if was.node is None or was.node == target else names[was.node]
        yield Move(pod.key, pod.workload, names[source], names[target], *found, rival)


def _tipped(was: _Opinion, now: _Opinion) -> tuple[str | None, Cause]:
    assert now.node is not None
    if plugin := _changed_filter(was, now, [now.node] if was.node is None else [was.node, now.node]):
        return plugin, "filter"
    if was.node is None or not len(was.feasible) or not len(now.feasible):  # It takes a preemption.
        plugins = now.pipeline.profile.plugins["postFilter"] + was.pipeline.profile.plugins["postFilter"]
        return _changed_filter(was, now, slice(None)) or next(iter(plugins), None), "filter"
    # With no scorer at all, a search ends at the first node that fits.
    only_one_scores = was.pipeline.profile.compares_nodes != now.pipeline.profile.compares_nodes
    nodes = max(was.feasible, now.feasible, key=len) if only_one_scores else was.feasible
    if len(nodes) > 1:
        ranking = now.rank(nodes)
        scores_suffice = only_one_scores or nodes.item(ranking.winner) == now.node
        if scores_suffice and (plugin := _changed_score(was.rank(nodes), ranking, nodes, was.node, now.node)):
            return plugin, "score"
    # The two were given different nodes to score, and that is what changed the winner.
    sampled_alike = was.pipeline.nodes_to_find == now.pipeline.nodes_to_find
    if sampled_alike or (was.saw_every_node and now.saw_every_node):
        disputed = np.setxor1d(was.feasible, now.feasible)
        if plugin := _changed_filter(was, now, disputed) or _changed_filter(was, now, slice(None)):
            return plugin, "filter"
    return SAMPLING, "sampling"


def _changed_filter(was: _Opinion, now: _Opinion, nodes: list[int] | Ints | slice) -> str | None:
    """The first filter that judges one of these nodes otherwise than it did."""
    none = ~now.pipeline.state.cluster.nodes.everywhere
    for plugin in now.rejections | was.rejections:
        if (was.rejections.get(plugin, none)[nodes] != now.rejections.get(plugin, none)[nodes]).any():
            return plugin
    return None


def _changed_score(before: Ranking, after: Ranking, nodes: Ints, loser: int, winner: int) -> str | None:
    """The plugin whose change added most to the winner's lead over the node that it displaced."""
    ahead, behind = (nodes == winner).argmax(), (nodes == loser).argmax()
    gains: Counter[str] = Counter()
    for sign, ranking in ((1, after), (-1, before)):
        for stage, _, scores in ranking.scores:
            gains[stage.plugin.name] += sign * stage.weight * int(scores.item(ahead) - scores.item(behind))
    return next((plugin for plugin, gain in gains.most_common(1) if gain > 0), None)
