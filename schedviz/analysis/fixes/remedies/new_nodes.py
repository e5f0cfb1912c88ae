"""Add nodes like one that the cluster has."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np

from schedviz.analysis.fixes.change import Change, Cost
from schedviz.analysis.fixes.remedies.taints import tolerating
from schedviz.analysis.fixes.situation import Situation
from schedviz.analysis.scenario.merging import plain
from schedviz.analysis.scenario.steps.add_nodes import added_names, lasting_taints
from schedviz.cluster.node_table import FORBIDDING, ZONE, untolerated
from schedviz.cluster.objects.node import Taint
from schedviz.cluster.pods import Template
from schedviz.cluster.requests import is_gpu
from schedviz.cluster.taints import CONTROL_PLANE

_MOST_MODELS = 5
_RESERVATION = "dedicated"


def _models(situation: Situation) -> list[tuple[int, int]]:
    """A few unlike nodes to copy, likeliest first, each with how many obstacles its copy would surely have."""
    nodes, requests = situation.nodes, situation.pod.template.requests
    small = ~nodes.everywhere
    for name in situation.shortages:
        small |= nodes.allocatable(name) < requests[name]
    taints = [lasting_taints(each) for each in nodes.objects]
    barring = {each: bool(untolerated(each, situation.spec.tolerations, FORBIDDING)) for each in set(taints)}
    sure = small.astype(int) + situation.failing("NodeAffinity") + np.array([barring[each] for each in taints])
    perhaps = situation.failing("PodTopologySpread").astype(int) + situation.failing("InterPodAffinity")
    idle_gpus = sum(
        (nodes.allocatable(name) for name in nodes.resources if is_gpu(name) and name not in requests),
        np.zeros(len(nodes)),
    )
    order = np.lexsort((nodes.allocatable("memory"), nodes.allocatable("cpu"), idle_gpus, perhaps, sure))
    is_possible = (sure <= 1) & ~situation.failing("VolumeBinding", "VolumeZone") & (nodes.allocatable("pods") > 0)
    chosen: dict[object, tuple[int, int]] = {}
    for node in order[is_possible[order]].tolist():
        if not any(each.key in CONTROL_PLANE for each in taints[node]):
            sort = (sure[node], small[node], taints[node], nodes.label(ZONE).codes[node])
            chosen.setdefault(sort, (node, int(sure[node])))
            if len(chosen) == _MOST_MODELS:
                break
    return list(chosen.values())


def _needed(situation: Situation, model: int) -> int:
    """Roughly how many would hold this pod and those that are pending ahead of it, which get the first choice."""
    nodes, pods, state = situation.nodes, situation.cluster.pod_by_key, situation.state
    ahead = (pods.get(each.pod) for each in situation.log[: situation.step] if each.outcome == "unschedulable")
    rivals = Counter(pod.template for pod in ahead if pod and pod is not situation.pod and state.node_of[pod.index] < 0)
    taints = lasting_taints(nodes.objects[model])

    def may_take(template: Template) -> bool:
        is_small = all(amount <= nodes.allocatable(name)[model] for name, amount in template.requests.items())
        is_welcome = not untolerated(taints, template.spec.tolerations, FORBIDDING)
        return is_small and is_welcome and bool(nodes.wanted_by(template.spec)[model])

    shares = 0.0
    for template, number in [(situation.pod.template, 1), *((t, n) for t, n in rivals.items() if may_take(t))]:
        wanted = template.requests | {"pods": 1}
        fitting = min(nodes.allocatable(name)[model] // amount for name, amount in wanted.items() if amount)
        shares += number / max(fitting, 1)
    return math.ceil(shares - 1e-9)


def _adding(name: str, number: int, cost: float, otherwise: Change) -> Change:
    caveats = [f"No kubectl command adds a node: grow the node group of {name}, or let its autoscaler do so."]
    if number > 1:
        caveats.append("One node is not enough, since pods ahead in the queue take their room first.")
    return Change(
        "add-nodes",
        cost,
        f"Add {number:,} nodes like {name}." if number > 1 else f"Add a node like {name}.",
        steps=({"addNodes": {"like": name, "count": number}},),
        caveats=tuple(caveats),
        otherwise=otherwise,
    )


def _reserving(situation: Situation, model: int, cost: float) -> Change:
    like, pod = situation.nodes.objects[model], situation.pod
    taken = {each.key for each in like.spec.taints}
    key = next(each for number in count() if (each := f"{_RESERVATION}{number or ''}") not in taken)
    owner = (pod.template.workload or pod.key).rpartition("/")[2]
    taint = Taint(key, "NoSchedule", owner[:63].strip("-."))
    name = next(added_names(like.name, situation.nodes.index))
    merge = {"spec": {"taints": plain((*lasting_taints(like), taint))}}
    return Change(
        "add-nodes",
        cost,
        f"Add a node like {like.name} with the taint `{taint}`, and tolerate that.",
        edits=((pod.key, partial(tolerating, [taint])),),
        steps=(
            {"addNodes": {"like": like.name, "count": 1}},
            {"patch": {"kind": "Node", "name": name, "merge": merge}},
        ),
        caveats=(
            "The taint keeps the node for this pod. Without it, pods ahead in the queue take the room first.",
            "No kubectl command adds a node: make one that has the taint from the start, in a node group of its own.",
        ),
    )


def add_nodes(situation: Situation, is_thorough: bool) -> Iterator[Change]:
    """Unless runs are cheap enough to be `is_thorough`, only the likeliest number of nodes is tried."""
    for rank, (model, obstacles) in enumerate([] if situation.pod.is_tied_to_node else _models(situation)):
        cost, needed = Cost.NEW_NODES + obstacles + rank / 100, _needed(situation, model)
        change = _reserving(situation, model, cost)
        for number in sorted({1, 2, 3, needed, needed + 1} if is_thorough else {needed}, reverse=True):
            change = _adding(situation.nodes.names[model], number, cost, change)
        yield change
