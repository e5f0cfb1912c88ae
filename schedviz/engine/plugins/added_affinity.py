"""NodeAffinity's `addedAffinity`. It looks like a pod's, but no API server checks it, so it has rules of its own."""

import re

from msgspec import field

from schedviz.cluster.objects.meta import Int32, NodeSelector, NodeSelectorTerm, Part, Requirement
from schedviz.cluster.objects.pod import NodeAffinityRules, PreferredNodes
from schedviz.engine.plugins.arg_types import LABEL_VALUE, QUALIFIED_NAME

_MOST_WEIGHT = 10_000_000  # Scores are scaled by 100 in 32 bits.
_NODE_NAME = "metadata.name"
_INTEGER = re.compile(r"[0-9]{1,18}")


class StatedRequirement(Part):
    key: str = ""
    operator: str = ""
    values: tuple[str, ...] = ()

    def on_labels(self, path: str) -> Requirement:
        if not QUALIFIED_NAME.match(self.key) or not all(map(LABEL_VALUE.match, self.values)):
            raise ValueError(f"`{path}` must have a label's name as `key`, and labels' values as `values`")
        match self.operator, self.values:
            case ("In" | "NotIn", [_, *_]) | ("Exists" | "DoesNotExist", []):
                pass
            case "Gt" | "Lt", [number] if _INTEGER.fullmatch(number):
                pass
            case _:
                raise ValueError(
                    f"`{path}` must be In or NotIn with values, Exists or DoesNotExist with none, or Gt or Lt with one "
                    "whole number"
                )
        return Requirement(self.key, self.operator, self.values)  # type: ignore[arg-type]

    def on_fields(self, path: str) -> Requirement:
        if self.operator not in ("In", "NotIn") or len(self.values) != 1:
            raise ValueError(f"`{path}` must be In or NotIn with one value")
        names = self.values if self.key == _NODE_NAME else ()  # A node has no other field to match.
        return Requirement(_NODE_NAME, "In" if self.operator == "In" else "NotIn", names)


class StatedTerm(Part):
    match_expressions: tuple[StatedRequirement, ...] = ()
    match_fields: tuple[StatedRequirement, ...] = ()

    def checked(self, path: str) -> NodeSelectorTerm:
        return NodeSelectorTerm(
            tuple(each.on_labels(f"{path}.matchExpressions[{i}]") for i, each in enumerate(self.match_expressions)),
            tuple(each.on_fields(f"{path}.matchFields[{i}]") for i, each in enumerate(self.match_fields)),
        )


class StatedSelector(Part):
    node_selector_terms: tuple[StatedTerm, ...] = ()


class StatedPreference(Part):
    weight: Int32 = 0
    preference: StatedTerm = field(default_factory=StatedTerm)


class AddedAffinity(Part):
    required_during_scheduling_ignored_during_execution: StatedSelector | None = None
    preferred_during_scheduling_ignored_during_execution: tuple[StatedPreference, ...] = ()

    def __post_init__(self) -> None:
        if sum(each.weight for each in self.rules().preferred) > _MOST_WEIGHT:
            raise ValueError(f"the weights add up to more than our limit of {_MOST_WEIGHT:,}")

    @property
    def has_negative_weight(self) -> bool:
        return any(each.weight < 0 for each in self.preferred_during_scheduling_ignored_during_execution)

    def rules(self) -> NodeAffinityRules:
        """Without the preferences whose weight is not positive."""
        required = None
        if stated := self.required_during_scheduling_ignored_during_execution:
            terms = enumerate(stated.node_selector_terms)
            required = NodeSelector(tuple(term.checked(f"nodeSelectorTerms[{i}]") for i, term in terms))
        preferred = [
            PreferredNodes(
                each.weight, each.preference.checked(f"preferredDuringSchedulingIgnoredDuringExecution[{i}]")
            )
            for i, each in enumerate(self.preferred_during_scheduling_ignored_during_execution)
            if each.weight
        ]
        return NodeAffinityRules(required, tuple(each for each in preferred if each.weight > 0))
