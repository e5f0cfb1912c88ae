"""Tolerate a node's taints, or uncordon it."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from schedviz.analysis.fixes.change import Change, Cost, patch_step
from schedviz.analysis.fixes.commands.kubectl import kubectl
from schedviz.analysis.fixes.situation import Situation
from schedviz.analysis.scenario.merging import Plain, plain
from schedviz.cluster.node_table import FORBIDDING, untolerated
from schedviz.cluster.objects.node import Taint
from schedviz.cluster.objects.pod import PodSpec, Toleration
from schedviz.cluster.requests import is_gpu
from schedviz.cluster.taints import CORDON, guards_the_cluster, is_transient


def tolerating(taints: Sequence[Taint], spec: PodSpec) -> PodSpec:
    needed = untolerated(taints, spec.tolerations, FORBIDDING)
    new = (Toleration(each.key, "Equal" if each.value else "Exists", each.value, each.effect) for each in needed)
    return replace(spec, tolerations=(*spec.tolerations, *new))


def taints_in_the_way(situation: Situation, node: int) -> list[Taint]:
    """But for the one that goes with a cordon."""
    stated = situation.nodes.objects[node].spec
    taints = untolerated(stated.taints, situation.spec.tolerations, FORBIDDING)
    return [each for each in taints if not (stated.unschedulable and each.key == CORDON)]


def _misgiving(taint: Taint, situation: Situation) -> tuple[Cost, str]:
    if is_transient(taint):
        return (
            Cost.DESPERATE,
            f"`{taint}` marks a node that is unwell, starting or leaving: the pod may never run there.",
        )
    if guards_the_cluster(taint):
        return Cost.DESPERATE, f"`{taint}` protects the cluster's own components, with which the pod would compete."
    if is_gpu(taint.key) and not any(map(is_gpu, situation.pod.template.requests)):
        return Cost.DRASTIC, "The pod uses no GPU, and may take CPU and memory that GPU pods need."
    return Cost.TOLERATION, f"Nodes with `{taint}` were set aside on purpose; check that the pod belongs there."


def tolerate(situation: Situation, node: int) -> Iterator[Change]:
    if taints := taints_in_the_way(situation, node):
        costs, caveats = zip(*(_misgiving(each, situation) for each in taints), strict=True)
        listed = ", ".join(f"`{each}`" for each in taints)
        description = f"Tolerate the taints {listed}." if taints[1:] else f"Tolerate the taint {listed}."
        edits = ((situation.pod.key, partial(tolerating, taints)),)
        yield Change("toleration", max(costs) + len(taints) / 10, description, edits=edits, caveats=caveats)


def uncordon(situation: Situation, node: int) -> Iterator[Change]:
    target = situation.nodes.objects[node]
    merge: Plain = {"unschedulable": None}
    kept = tuple(each for each in target.spec.taints if each.key != CORDON)
    if kept != target.spec.taints:  # In a cluster, a controller takes that taint away.
        merge["taints"] = plain(kept) or None
    yield Change(
        "uncordon",
        Cost.CLUSTER,
        f"Uncordon {target.name}.",
        steps=(patch_step(target, {"spec": merge}),),
        commands=(kubectl("uncordon", "Node", "", target.name),),
        caveats=(f"Find out first why {target.name} was cordoned: it may be under maintenance.",),
    )
