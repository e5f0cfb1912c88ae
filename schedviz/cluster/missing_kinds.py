"""Tell when a dump was made without kinds that change the answer."""

from collections.abc import Iterator

from schedviz.cluster.caveats import OWNER_MISSING, VOLUMES_MISSING
from schedviz.cluster.messages import Notice
from schedviz.cluster.objects.node import Node
from schedviz.cluster.objects.pod import PodObject
from schedviz.cluster.pods import Template
from schedviz.cluster.snapshot import DUMP_COMMAND, KINDS, Snapshot

_EFFECTS = {
    "Pod": "how full the nodes are",
    "Service": "default spreading",
    "ReplicaSet": "default spreading",
    "StatefulSet": "default spreading",
    "ReplicationController": "default spreading",
    "PersistentVolumeClaim": "volume placement",
    "PersistentVolume": "volume placement",
    "StorageClass": "volume placement",
    "CSINode": "limits on attached volumes",
    "Namespace": "pod affinity across namespaces",
    "PriorityClass": "the admission of manifests",
    "RuntimeClass": "the admission of manifests",
    "LimitRange": "the admission of manifests",
    "ResourceQuota": "the admission of manifests",
    "PodDisruptionBudget": "the choice of victims",
}


def missing_kinds_notices(snapshot: Snapshot, templates: list[Template]) -> list[Notice]:
    """kubectl does not say what it was asked for, so a kind counts as left out where the pods show that it exists."""
    nodes = [each for each in snapshot.all(Node) if each.metadata.uid]
    namespaces = {pod.metadata.namespace for pod in snapshot.all(PodObject) if pod.metadata.uid}
    has_kubelets = any(each.status.node_info and each.status.node_info.kubelet_version for each in nodes)
    if not namespaces and not has_kubelets:
        return []
    # Every cluster has the Service `kubernetes`.
    expected = {"Service", *(kind for template in templates for kind in _implied_by(template))}
    missing = {kind for kind in expected if not snapshot.all(KINDS[kind])} | (set() if namespaces else {"Pod"})
    notices = []
    if has_kubelets and len(namespaces) == 1 and "kube-system" not in namespaces:
        text = f"All the dump's pods are in {min(namespaces)}. If it was made without -A, nodes look too empty."
        notices.append(Notice("one-namespace", text))
    if missing or any(code in each.caveats for each in templates for code in (OWNER_MISSING, VOLUMES_MISSING)):
        # It is a partial dump, so kinds that a cluster may well lack were probably left out too.
        is_admitting = any(each.is_manifest for each in snapshot.objects)
        unsure = ["PodDisruptionBudget", *(["LimitRange", "ResourceQuota"] if is_admitting else [])]
        notices.append(_lacking(missing | {kind for kind in unsure if not snapshot.all(KINDS[kind])}))
    return notices


def _lacking(missing: set[str]) -> Notice:
    kinds = [f"{kind}{'es' if kind.endswith('s') else 's'}" for kind in _EFFECTS if kind in missing]
    effects = dict.fromkeys(effect for kind, effect in _EFFECTS.items() if kind in missing)
    finding = (
        f"has no {', '.join(kinds)}, which bear on {', '.join(effects)}" if kinds else "lacks objects that pods name"
    )
    return Notice("kinds-missing", f"The dump {finding}. For a full one, run `{DUMP_COMMAND}`")


def _implied_by(template: Template) -> Iterator[str]:
    if template.owner and OWNER_MISSING in template.caveats:
        yield template.owner.kind
    if VOLUMES_MISSING in template.caveats:
        yield from ("PersistentVolumeClaim", "PersistentVolume", "StorageClass")
    if template.claims or VOLUMES_MISSING in template.caveats:
        yield "CSINode"
    if template.refusal:
        yield from (kind for kind in ("PriorityClass", "RuntimeClass") if kind in str(template.refusal))
    if affinity := template.spec.affinity:
        for term in affinity.pod_terms():
            if term.namespace_selector and (
                term.namespace_selector.match_labels or term.namespace_selector.match_expressions
            ):
                yield "Namespace"
