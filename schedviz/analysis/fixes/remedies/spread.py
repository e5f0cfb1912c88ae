"""Loosen the topology spread constraints that keep a pod off a node."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace

from schedviz.analysis.diagnosis.spread import skew_with_the_pod
from schedviz.analysis.fixes.change import Change, Cost
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.node_table import FORBIDDING, Floats
from schedviz.cluster.objects.pod import PodSpec, SpreadConstraint
from schedviz.engine.plugins.spread_constraints import Constraints

PLUGIN = "PodTopologySpread"

Settings = dict[str, dict[str, Any]]
"""By topology key, new values for the fields of its hard constraint."""


def _hard(spec: PodSpec) -> list[SpreadConstraint]:
    return [each for each in spec.topology_spread_constraints if each.when_unsatisfiable == "DoNotSchedule"]


def _skews(situation: Situation) -> list[tuple[SpreadConstraint, Floats]]:
    """Each of the pod's own hard constraints, with its skew if the pod went to each node."""
    compiled = Constraints(situation.state, (), False).hard(situation.pod.template)
    found = (skew_with_the_pod(each, situation.pipeline.view) for each in compiled)
    return list(zip(_hard(situation.spec), found, strict=True))


def _with(settings: Settings, spec: PodSpec) -> PodSpec:
    soft = {each.topology_key for each in spec.topology_spread_constraints if each not in _hard(spec)}
    kept = []
    for each in spec.topology_spread_constraints:
        fields = settings.get(each.topology_key, {}) if each in _hard(spec) else {}
        # The API server allows one soft constraint for a key.
        if not ("when_unsatisfiable" in fields and each.topology_key in soft):
            kept.append(replace(each, **fields))
    return replace(spec, topology_spread_constraints=tuple(kept))


class SpreadRemedy:
    def __init__(self, situation: Situation) -> None:
        self._situation, self._skews = situation, _skews(situation)
        self.excess: Floats = sum(
            (np.maximum(skew - each.max_skew, 0) for each, skew in self._skews), np.zeros(len(situation.nodes))
        )
        """For each node, by how much the skews would pass their bounds."""

    def __call__(self, situation: Situation, node: int) -> Iterator[Change]:
        labels = situation.nodes.objects[node].metadata.labels
        broken = {
            each.topology_key: (each, int(skew[node]))
            for each, skew in self._skews
            if skew[node] > each.max_skew or each.topology_key not in labels
        }
        for variant, cost, settings, description, caveat in self._options(broken) if broken else ():
            edit = partial(_with, settings)
            if variant == "soft" or not situation.failing_with(edit(situation.spec), PLUGIN)[node]:
                yield Change("spread", cost, description, variant, ((situation.pod.key, edit),), caveats=caveat)

    def _options(
        self, broken: dict[str, tuple[SpreadConstraint, int]]
    ) -> Iterator[tuple[str, float, Settings, str, tuple[str, ...]]]:
        keys, situation = ", ".join(f"`{key}`" for key in broken), self._situation
        if situation.nodes.untolerated(situation.spec.tolerations, FORBIDDING).any():
            settings: Settings = {key: {"node_taints_policy": "Honor"} for key in broken}
            text = f"Set `nodeTaintsPolicy: Honor` in the spread over {keys}, so that tainted nodes do not count."
            yield "taints", Cost.SLIGHT, settings, text, ()
        if any(each.node_affinity_policy == "Ignore" for each, _ in broken.values()):
            settings = {key: {"node_affinity_policy": "Honor"} for key in broken}
            text = f"Set `nodeAffinityPolicy: Honor` in the spread over {keys}, so that only selected nodes count."
            yield "affinity", Cost.SLIGHT + 0.1, settings, text, ()
        if any(each.min_domains > 1 for each, _ in broken.values()):
            settings = {key: {"min_domains": 1} for key in broken}
            caveats = ("An autoscaler will no longer add a domain for these pods.",)
            yield "domains", Cost.LOOSER_RULE, settings, f"Drop `minDomains` from the spread over {keys}.", caveats
        raised = {key: (each.max_skew, skew) for key, (each, skew) in broken.items() if skew > each.max_skew}
        text = " ".join(f"Raise `maxSkew` over `{key}` from {old} to {new}." for key, (old, new) in raised.items())
        cost = Cost.LOOSER_RULE + 1 - 1 / (1 + sum(new - old for old, new in raised.values()))
        caveats = ("That is the least for this pod. Later replicas may need more.",)
        yield "skew", cost, {key: {"max_skew": new} for key, (_, new) in raised.items()}, text, caveats
        settings = {key: {"when_unsatisfiable": "ScheduleAnyway", "min_domains": 1} for key in broken}
        text = f"Make the spread over {keys} a preference: `whenUnsatisfiable: ScheduleAnyway`."
        yield "soft", Cost.PREFERENCE + len(broken) / 10, settings, text, ("Nothing will then bound the skew.",)
