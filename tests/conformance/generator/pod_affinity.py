"""Affinity and anti-affinity between pods."""

from tests.conformance.generator.objects import (
    APPS,
    HARD,
    HOST,
    NAMESPACES,
    RACK,
    SOFT,
    SPREAD_MODES,
    ZONE,
    affinity_of,
    labels_of,
    name_of,
)

SIDES = ["podAffinity", "podAntiAffinity"]


def pod_affinity(c):
    for pod in c.some(c.running, 0.35) + c.some(c.pending, 0.85):
        for side in c.few(SIDES, 2):
            if c.maybe(0.3):
                rules = {HARD: [_term(c, pod) for _ in range(c.pick([1, 1, 2]))]}
            else:
                count = c.pick([1, 2])
                rules = {SOFT: [{"weight": c.between(1, 100), "podAffinityTerm": _term(c, pod)} for _ in range(count)]}
            affinity_of(pod)[side] = rules
    if c.maybe(0.4):
        c.configure(
            "InterPodAffinity",
            hardPodAffinityWeight=c.pick([0, 1, 50]),
            ignorePreferredTermsOfExistingPods=c.maybe(0.4),
        )


def odd_pod_terms(c):
    """Terms without a selector, which match nothing, and pods without labels."""
    for pod in c.pods:
        for side in SIDES:
            rules = pod["spec"].get("affinity", {}).get(side, {})
            terms = rules.get(HARD, []) + [weighted["podAffinityTerm"] for weighted in rules.get(SOFT, [])]
            for term in c.some(terms, 0.12):
                for field in ("labelSelector", "matchLabelKeys", "mismatchLabelKeys"):
                    term.pop(field, None)
    for pod in c.some(c.pods, 0.12):
        del pod["metadata"]["labels"]


def strays(c):
    """Pods that are bound but not running, have finished, or are left on a node that has gone."""
    for pod in c.some(c.running, 0.5):
        if c.maybe(0.4):
            pod["spec"]["nodeName"] = "node-gone"
        else:
            pod["status"] = {"phase": c.pick(["Pending", "Unknown", "Succeeded", "Failed"])}


def waiting_for_later_pods(c):
    """Pods that fit nowhere until a pod behind them in the queue has been placed."""
    for pod in c.pending:
        pod["metadata"]["namespace"] = "default"
        labels_of(pod)["id"] = name_of(pod)
    for i, pod in enumerate(c.pending[:-1]):
        if c.maybe(0.4):
            awaited = {"matchLabels": {"id": name_of(c.pick(c.pending[i + 1 :]))}}
            affinity_of(pod)["podAffinity"] = {HARD: [{"topologyKey": c.pick([HOST, ZONE]), "labelSelector": awaited}]}
        elif c.maybe(0.4):
            selector = {"matchLabels": {"app": c.pick(APPS)}}
            constraint = {"topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": SPREAD_MODES[0]}
            pod["spec"]["topologySpreadConstraints"] = [
                constraint | {"labelSelector": selector, "nodeAffinityPolicy": "Ignore"}
            ]
            pod["spec"]["nodeSelector"] = {ZONE: c.zone()}


def _term(c, pod):
    by_name = {"matchLabels": {"kubernetes.io/metadata.name": "default"}}
    scope = c.pick(
        [{}] * 4
        + [
            {"namespaces": c.few(NAMESPACES, 2)},
            {"namespaceSelector": {}},
            {"namespaceSelector": {"matchLabels": {"tier": "prod"}}},
            {"namespaces": ["ml"], "namespaceSelector": by_name},
        ]
    )
    keys = {c.pick(["matchLabelKeys", "mismatchLabelKeys"]): ["rev"]} if c.maybe(0.15) else {}
    return {"topologyKey": c.pick([HOST, HOST, ZONE, RACK]), "labelSelector": c.pod_selector(pod), **scope, **keys}
