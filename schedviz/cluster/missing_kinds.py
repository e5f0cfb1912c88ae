"""Tell when a dump was made without kinds that change the answer."""

from collections.abc import Iterator

from schedviz.cluster.caveats import OWNER_MISSING, VOLUMES_MISSING
from schedviz.cluster.messages import Notice
from schedviz.cluster.objects.pod import PodObject
from schedviz.cluster.pods import Template
from schedviz.cluster.snapshot import DUMP_COMMAND, KINDS, Snapshot

_EFFECTS = {
    "Service": "default spreading",
    "ReplicaSet": "default spreading",
    "StatefulSet": "default spreading",
    "ReplicationController": "default spreading",
    "PersistentVolumeClaim": "volume placement",
    "PersistentVolume": "volume placement",
    "StorageClass": "volume placement",
    "CSINode": "limits on attached volumes",
    "Namespace": "pod affinity across namespaces",
    "PodDisruptionBudget": "the choice of victims",
}


def missing_kinds_notices(snapshot: Snapshot, templates: list[Template]) -> list[Notice]:
    """kubectl does not say what it was asked for, so a kind counts as left out where the pods show that it exists."""
    if not any(pod.metadata.uid for pod in snapshot.all(PodObject)):
        return []
    # Every cluster has the Service `kubernetes`.
    expected = {"Service", *(kind for template in templates for kind in _implied_by(template))}
    missing = {kind for kind in expected if not snapshot.all(KINDS[kind])}
    is_partial = any(code in each.caveats for each in templates for code in (OWNER_MISSING, VOLUMES_MISSING))
    if not missing and not is_partial:
        return []
    if not snapshot.all(KINDS["PodDisruptionBudget"]):
        missing.add("PodDisruptionBudget")
    kinds = [f"{kind}{'es' if kind.endswith('s') else 's'}" for kind in _EFFECTS if kind in missing]
    effects = dict.fromkeys(effect for kind, effect in _EFFECTS.items() if kind in missing)
    finding = (
        f"has no {', '.join(kinds)}, which bear on {', '.join(effects)}" if kinds else "lacks objects that pods name"
    )
    return [Notice("kinds-missing", f"The dump {finding}. For a full one, run `{DUMP_COMMAND}`")]


def _implied_by(template: Template) -> Iterator[str]:
    if template.owner and OWNER_MISSING in template.caveats:
        yield template.owner.kind
    if VOLUMES_MISSING in template.caveats:
        yield from ("PersistentVolumeClaim", "PersistentVolume", "StorageClass")
    if template.claims or VOLUMES_MISSING in template.caveats:
        yield "CSINode"
    if affinity := template.spec.affinity:
        for term in affinity.pod_terms():
            if term.namespace_selector and (
                term.namespace_selector.match_labels or term.namespace_selector.match_expressions
            ):
                yield "Namespace"
