"""Why a pod has no fix."""

from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.messages import some_of

_VOLUME_PLUGINS = ("VolumeBinding", "VolumeZone", "VolumeRestrictions")
_IN_USE = "already in-use by another pod"


def held_by_volumes(situation: Situation) -> str | None:
    """If its claims rule out every node, and any new one like them, which claims and why."""
    if (refusal := situation.refusal) and refusal[0] in _VOLUME_PLUGINS:
        return _refused_claim(situation) or f"A claim holds the pod, and must be mended first: {refusal[1]}."
    ruled_out = situation.failing("VolumeBinding", "VolumeZone") | situation.failing(*_VOLUME_PLUGINS, reason=_IN_USE)
    if not ruled_out.all():
        return None
    causes = (each.why(int(each.nodes.argmax())) for name, each in situation.rejections if name in _VOLUME_PLUGINS)
    return f"The pod's volumes rule out every node, and no fix drops a volume: {'; '.join(dict.fromkeys(causes))}."


def _refused_claim(situation: Situation) -> str | None:
    storage, keys = situation.cluster.storage, situation.pod.template.claims
    if missing := [key for key in keys if key not in storage.claims]:
        return f"The pod waits for a claim that does not exist: {some_of(missing)}. Create it, or correct the name."
    if unbound := [
        key for key in keys if not storage.claims[key].is_bound and not storage.binds_late(storage.claims[key])
    ]:
        return f"The pod waits for a claim that has no volume: {some_of(unbound)}. `kubectl describe pvc` tells why."
    if lost := [key for key in keys if (name := storage.claims[key].spec.volume_name) and name not in storage.volumes]:
        return f"The pod waits for a claim whose volume does not exist: {some_of(lost)}."
    return None


def why_none(situation: Situation) -> str:
    if situation.pod.rejection:
        return "No fix was found that both gets the pod past admission and gives it a node."
    if cause := held_by_volumes(situation):
        return cause
    if absent := [name for name in situation.shortages if not situation.nodes.allocatable(name).any()]:
        return f"No node offers {some_of(absent)}. Add nodes that do, or check the name and its device plugin."
    if situation.pod.is_tied_to_node:
        return "The pod belongs to one node, and no change to it makes it fit there. Move another pod off that node."
    return "No one or two changes were found that give the pod a node."
