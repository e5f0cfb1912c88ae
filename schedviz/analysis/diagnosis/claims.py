"""A pod that was turned down before any node was tried, which is nearly always over a claim."""

import re
from string import digits

from schedviz.analysis.diagnosis.results import Blocker
from schedviz.analysis.diagnosis.words import alike, named
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.storage import PersistentVolumeClaim
from schedviz.cluster.pods import Pod
from schedviz.cluster.storage import Storage
from schedviz.engine.plugins.volume_binding import awaits_binding
from schedviz.engine.plugins.volume_supply import CANNOT_PROVISION


def refusal_blockers(cluster: Cluster, pod: Pod, plugin: str, reason: str) -> list[Blocker]:
    """The plugin names only the first fault that it meets. Missing and unbound claims are all told."""
    storage, claims = cluster.storage, pod.template.claims
    blockers = [] if (first := _other_fault(storage, pod, reason)) is None else [first]
    if plugin.startswith("Volume"):
        blockers += [_missing(cluster, key) for key in claims if key not in storage.claims]
        present = [storage.claims[key] for key in claims if key in storage.claims]
        told = first.claims if first else []
        blockers += [
            _unbound(storage, each) for each in present if awaits_binding(each, storage) and each.key not in told
        ]
    blockers = blockers or [Blocker("refused", f"{plugin} turned it down before any node was tried: {reason}.")]
    for each in blockers:
        each.plugin = plugin
    return blockers


def _other_fault(storage: Storage, pod: Pod, reason: str) -> Blocker | None:
    if reason == "pod affinity terms conflict":
        return Blocker("pinned", "Its node affinity requires one node to have two different names.")
    quoted = re.findall(r'"([^"]*)"', reason)
    for claim in filter(None, map(storage.claims.get, pod.template.claims)):
        name, volume = claim.name, claim.spec.volume_name
        if quoted in ([name, volume], [volume]) and 'persistentvolume "' in reason:
            text = f"Its claim `{name}` is bound to the volume `{volume}`, which does not exist."
            return Blocker("claim-lost", text, claims=[claim.key])
        if quoted == [name] and reason.endswith("is being deleted"):
            return Blocker("claim-deleted", f"Its claim `{name}` is being deleted.", claims=[claim.key])
        if reason.startswith(f"PVC {claim.key} was not created for"):
            text = f"Its ephemeral volume needs the claim `{name}`, but a claim of that name exists and is not its own."
            return Blocker("claim-not-owned", text, claims=[claim.key])
    return None


def _missing(cluster: Cluster, key: str) -> Blocker:
    namespace, _, name = key.partition("/")
    blocker = Blocker(
        "claim-missing", f"Its claim `{name}` does not exist in the namespace `{namespace}`.", claims=[key]
    )
    claims, refusal = cluster.storage.claims.values(), f'persistentvolumeclaims "{name}" is forbidden: '
    # Names that differ only in a number are a StatefulSet's other claims, not slips.
    others = [each.name for each in claims if each.namespace == namespace and _stem(each.name) != _stem(name)]
    if causes := [each.message.partition(refusal)[2] for each in cluster.notices if refusal in each.message]:
        blocker.notes.append(f"The API server refuses to create a claim of that name: {causes[0]}.")
    elif namesakes := [each.namespace for each in claims if each.name == name]:
        blocker.notes.append(
            f"There is one of that name in {named(namesakes)}, but a pod can mount only its own namespace's."
        )
    elif similar := alike(name, others, 0.85):
        blocker.notes.append(f"That namespace does have {named(similar)}.")
    return blocker


def _stem(name: str) -> str:
    return name.rstrip(digits)


def _unbound(storage: Storage, claim: PersistentVolumeClaim) -> Blocker:
    class_name, found = claim.class_name, storage.classes.get(claim.class_name)
    if claim.spec.volume_name:
        note = f"It names the volume `{claim.spec.volume_name}`, but the binding has not been completed."
    elif not class_name:
        note = "It has no StorageClass, so it waits for a suitable volume that has none either."
    elif found is None:
        note = f"The input has no StorageClass `{class_name}`, so it waits for an existing volume of that class."
    elif found.provisioner in CANNOT_PROVISION:
        note = f"Its class `{class_name}` has no provisioner, so it waits for a volume that is made by hand."
    else:
        note = f"Its class `{class_name}` binds at once, so it waits for `{found.provisioner}` to make the volume."
    text = f"Its claim `{claim.name}` is not bound to a volume, and must be before any node is tried."
    return Blocker("claim-unbound", text, [note], claims=[claim.key])
