"""Keep a pod off nodes that lack room for it, and score the rest by how full they would be."""

from functools import partial
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from schedviz.cluster.node_table import Ints
from schedviz.cluster.pods import Pod
from schedviz.cluster.quantity import readable
from schedviz.cluster.requests import is_counted, is_extended
from schedviz.engine.arrays import lowest, rounded_quotient
from schedviz.engine.framework import MAX_SCORE, Args, FilterPlugin, Rejection, ScorePlugin, remembered
from schedviz.engine.plugins.curve import Point, by_percent, check_shape
from schedviz.engine.plugins.resource_scoring import (
    CPU_AND_MEMORY,
    ScoredResource,
    Shape,
    WeightedResource,
    scored_resources,
    shape_of,
)
from schedviz.engine.state import NodeVectors, Selection, State
from schedviz.engine.view import View


class Curve(Struct, forbid_unknown_fields=True):
    shape: Annotated[list[Point], Meta(min_length=1)]

    def __post_init__(self) -> None:
        check_shape(self.shape)


class ScoringStrategy(Struct, rename="camel", forbid_unknown_fields=True):
    type: Literal["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"]
    resources: tuple[WeightedResource, ...] = ()
    requested_to_capacity_ratio: Curve | None = None

    def __post_init__(self) -> None:
        if self.type == "RequestedToCapacityRatio" and not self.requested_to_capacity_ratio:
            raise ValueError("RequestedToCapacityRatio needs `requestedToCapacityRatio.shape`")


class FitArgs(Args):
    ignored_resources: tuple[str, ...] = ()
    ignored_resource_groups: tuple[Annotated[str, Meta(pattern="^[^/]+$")], ...] = ()
    scoring_strategy: ScoringStrategy | None = None


class NodeResourcesFit(FilterPlugin, ScorePlugin):
    name = "NodeResourcesFit"
    args_type = FitArgs
    reads_only_template = True
    reports_every_reason = True

    def __init__(self, state: State, args: FitArgs) -> None:
        super().__init__(state, args)
        self._args = args
        strategy = args.scoring_strategy or ScoringStrategy("LeastAllocated")
        self._strategy = strategy.type
        curve = strategy.requested_to_capacity_ratio
        self._curve = by_percent(curve.shape) if curve and strategy.type == "RequestedToCapacityRatio" else None
        self._resources = scored_resources(strategy.resources or CPU_AND_MEMORY, self.nodes)
        self._scores = NodeVectors(state, self._weighted_mean)
        self._smallest = remembered(lambda name: lowest(self.nodes.allocatable(name)) if self._checks(name) else None)

    def _checks(self, resource: str) -> bool:
        ignored = (
            resource in self._args.ignored_resources or resource.split("/")[0] in self._args.ignored_resource_groups
        )
        return is_counted(resource) and not (ignored and is_extended(resource))

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        rejections = []
        if lowest(slots := view.free("pods")) < 1:
            rejections.append(Rejection("Too many pods", slots < 1, partial(self._no_slot, slots), resolvable=True))
        for resource, wanted in pod.template.requests.items():
            if (
                wanted
                and (smallest := self._smallest(resource)) is not None
                and lowest(free := view.free(resource)) < wanted
            ):
                reason, short, why = (
                    f"Insufficient {resource}",
                    free < wanted,
                    partial(self._short, resource, wanted, free),
                )
                if smallest < wanted:
                    too_small = self.nodes.allocatable(resource)[view.nodes] < wanted
                    rejections.append(Rejection(reason, too_small, why))
                    short ^= too_small
                rejections.append(Rejection(reason, short, why, resolvable=True))
        return rejections

    def _no_slot(self, slots: Ints, node: int) -> str:
        most = self.nodes.allocatable("pods")[node]
        return f"has {most - slots[node]} pods, allows {most}"

    def _short(self, resource: str, wanted: int, free: Ints, node: int) -> str:
        needs, capacity = f"needs {readable(resource, wanted)} {resource}", self.nodes.allocatable(resource).item(node)
        if not capacity:
            return f"{needs}, the node has none"
        return f"{needs}, {readable(resource, max(0, free.item(node)))} free of {readable(resource, capacity)}"

    def score(self, pod: Pod, nodes: Selection) -> Ints:
        return self._scores.get(shape_of(pod.template.scored_requests, self._resources), nodes)

    def _resource_score(self, resource: ScoredResource, wanted: int, nodes: Selection) -> Ints:
        """0 on a node that lacks the resource."""
        left = self.state.free(resource.name, True)[nodes] - wanted
        if lowest(left) < 0:
            np.maximum(left, 0, out=left)
        percent = left if self._strategy == "LeastAllocated" else resource.allocatable[nodes] - left
        percent *= MAX_SCORE
        percent //= resource.divisor[nodes]
        return percent if self._curve is None else self._curve[percent] * resource.present[nodes]

    def _weighted_mean(self, shape: Shape, nodes: Selection) -> Ints:
        total: Ints | None = None
        weights: Ints | int = 0
        for resource, wanted in shape:
            score = self._resource_score(resource, wanted, nodes)
            if self._curve is not None:
                weights = weights + resource.weight * (score > 0)
            else:
                weights = weights + resource.weight * (1 if resource.is_everywhere else resource.present[nodes])
            if resource.weight != 1:
                score *= resource.weight
            total = score if total is None else np.add(total, score, out=total)
        if total is None:
            return np.zeros(len(self.nodes), np.int64)[nodes]
        if not isinstance(weights, int):
            weights = np.maximum(weights, 1)
        return total // weights if self._curve is None else rounded_quotient(total, weights)

    def explain_score(self, pod: Pod, node: int) -> str:
        parts = []
        for resource, wanted in shape_of(pod.template.scored_requests, self._resources):
            if capacity := resource.allocatable.item(node):
                used = capacity - self.state.free(resource.name, True).item(node) + wanted
                score = self._resource_score(resource, wanted, np.array([node]))[0]
                amounts = f"{readable(resource.name, used)} of {readable(resource.name, capacity)} {resource.name}"
                parts.append(f"{amounts} scores {score}" + (f" (weight {resource.weight})" * (resource.weight != 1)))
        return f"{self._strategy}, with this pod: {'; '.join(parts) or 'no resource counts'}"
