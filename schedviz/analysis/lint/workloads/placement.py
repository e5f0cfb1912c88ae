"""Node names, affinity and spread constraints."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from schedviz.analysis.lint.results import Finding
from schedviz.analysis.lint.workloads.subjects import Surroundings, Variant
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.messages import counted
from schedviz.cluster.node_table import FORBIDDING
from schedviz.cluster.objects.pod import PodSpec
from schedviz.engine.config.decoding import shown

LARGE_CLUSTER = 200

_Use = Literal["needs", "keeps apart", "spreads", "prefers"]


def bypass(variant: Variant, surroundings: Surroundings) -> Iterator[Finding]:
    """Every running pod has a `nodeName`, so only a manifest or a controller's template shows who set it."""
    source, spec = variant.pods[0].source, variant.spec
    if source.is_manifest:
        controller = surroundings.cluster.owners.controller(source.metadata)
        spec = controller.spec.template.spec if controller and controller.spec.template else source.spec
    if node := spec.node_name:
        yield Finding(
            "node-name-bypass",
            "warning",
            f"{variant.name} sets `nodeName: {shown(node)}`, so the scheduler never sees it. It ignores cordons and "
            "NoSchedule taints, and if the node is full it fails instead of waiting.",
            "Use a `nodeSelector` on `kubernetes.io/hostname` instead.",
        )


def costly_anti_affinity(variant: Variant, surroundings: Surroundings) -> Iterator[Finding]:
    affinity, nodes = variant.spec.affinity, len(surroundings.cluster.nodes)
    if nodes >= LARGE_CLUSTER and affinity and affinity.pod_anti_affinity and affinity.pod_anti_affinity.required:
        yield Finding(
            "required-anti-affinity",
            "warning",
            f"{variant.name} has required pod anti-affinity in a cluster of {nodes:,} nodes. The scheduler checks such "
            "rules for every other pod too, which slows it down.",
            "Use `topologySpreadConstraints`, unless two of these pods must never share a node or a zone.",
        )


def _keys(spec: PodSpec) -> dict[str, _Use]:
    """Each topology key, with its strictest use."""
    uses: list[tuple[str, _Use]] = []
    near, apart = (spec.affinity.pod_affinity, spec.affinity.pod_anti_affinity) if spec.affinity else (None, None)
    spread = spec.topology_spread_constraints
    uses += [(t.pod_affinity_term.topology_key, "prefers") for rules in (near, apart) if rules for t in rules.preferred]
    uses += [(each.topology_key, "spreads") for each in spread if each.when_unsatisfiable == "ScheduleAnyway"]
    uses += [(each.topology_key, "keeps apart") for each in (apart.required if apart else ())]
    uses += [(each.topology_key, "needs") for each in (near.required if near else ())]
    uses += [(each.topology_key, "needs") for each in spread if each.when_unsatisfiable == "DoNotSchedule"]
    return dict(uses)


def missing_keys(variant: Variant, surroundings: Surroundings) -> Iterator[Finding]:
    spec, nodes = variant.spec, surroundings.cluster.nodes
    if not (surroundings.has_nodes and (spec.affinity or spec.topology_spread_constraints) and (keys := _keys(spec))):
        return
    allowed = nodes.wanted_by(spec) & (nodes.untolerated(spec.tolerations, FORBIDDING) == 0)
    total = int(allowed.sum())
    for key, use in keys.items():
        lacking = int((allowed & ~nodes.label(key).present).sum())
        if not lacking or (use == "prefers" and lacking < total):
            continue
        is_stuck = use == "needs" and lacking == total and not all(pod.source.spec.node_name for pod in variant.pods)
        meant = _near_miss(key, surroundings.cluster.derived(_label_keys)) if lacking == total else None
        yield Finding(
            "topology-key-missing",
            "error" if is_stuck else "warning",
            _consequence(variant.name, use, shown(key), f"{lacking:,} of the {counted(total, 'node')}"),
            f"Correct the `topologyKey`: nodes have `{shown(meant)}`."
            if meant
            else f"Give every node the label `{shown(key)}`, or correct the `topologyKey`.",
        )


def _consequence(name: str, use: _Use, key: str, nodes: str) -> str:
    match use:
        case "needs":
            return f"{name} requires the label `{key}`, which is missing on {nodes} open to it. It cannot go there."
        case "keeps apart":
            return (
                f"{name} keeps pods apart by `{key}`, which is missing on {nodes} open to it. There the rule keeps "
                "nothing apart."
            )
        case "spreads":
            return (
                f"{name} spreads over `{key}`, which is missing on {nodes} open to it. PodTopologySpread scores 0 "
                "there, whatever its other constraints say."
            )
        case "prefers":
            return f"{name} has a preference by `{key}`, which is missing on {nodes} open to it, so it has no effect."


def _label_keys(cluster: Cluster) -> frozenset[str]:
    return frozenset(key for node in cluster.nodes.objects for key in node.metadata.labels)


@lru_cache(maxsize=256)
def _near_miss(key: str, known: frozenset[str]) -> str | None:
    """`zone` and `failure-domain.beta.kubernetes.io/zone` for `topology.kubernetes.io/zone`, or a slip of the hand."""
    if key in known:
        return None
    same_name = sorted(each for each in known if each.rpartition("/")[2] == key.rpartition("/")[2])
    return next(iter(same_name or get_close_matches(shown(key), known, 1, 0.93)), None)
