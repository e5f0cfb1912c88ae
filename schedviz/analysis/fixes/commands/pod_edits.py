"""From edits of pods to the commands that have that effect, given what Kubernetes lets one change."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from schedviz.analysis.fixes.change import Edit, comparable, edited
from schedviz.analysis.fixes.commands.json_patch import json_patch
from schedviz.analysis.fixes.commands.kubectl import kubectl, patching, recreating
from schedviz.analysis.fixes.commands.targets import Target, target_of
from schedviz.analysis.fixes.label_keys import with_label_keys_unmerged
from schedviz.analysis.scenario.merging import Plain, difference
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.pod import PodSpec
from schedviz.cluster.pods import Pod

_TEMPLATE = "/spec/template/spec"
_CONTAINERS = ("containers", "initContainers")
_CHANGEABLE_IN_A_POD = {"tolerations", "schedulingGates"}
_KEEP_A_COPY = "Save a copy first: if the API server refuses the new one, the old one is already gone."
_JOB_LABELS = {"labels": dict.fromkeys(("controller-uid", "batch.kubernetes.io/controller-uid"))}
_NEW_JOB = {"metadata": _JOB_LABELS, "spec": {"selector": None, "template": {"metadata": _JOB_LABELS}}}


@dataclass
class Instructions:
    commands: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)


def instructions_for(edits: dict[str, list[Edit]], cluster: Cluster) -> Instructions:
    """Pods of one workload share its command."""
    groups: dict[str, tuple[Target, list[Pod], list[Edit]]] = {}
    for key, own in edits.items():
        target = target_of(pod := cluster.pod_by_key[key], cluster.owners)
        _, pods, all_edits = groups.setdefault(str(target), (target, [], []))
        pods.append(pod)
        all_edits += own
    told = Instructions()
    for target, pods, all_edits in groups.values():
        _instruct(told, target, pods, all_edits)
    return told


def _patch(before: PodSpec, after: PodSpec, path: str) -> tuple[str, ...]:
    """A strategic merge, which is easier to read, if that can name each field; otherwise a JSON patch."""
    old, new = comparable(before, after)
    for container in (each for spec in (old, new) for key in _CONTAINERS for each in spec.get(key, ())):
        container.setdefault("resources", {})  # The API server always shows that.
    if path == "/spec":  # Admission gives every pod some.
        old.setdefault("tolerations", [])
        new.setdefault("tolerations", [])
    merge, is_simple = difference(old, new), True
    for key in merge.keys() & _CONTAINERS:
        changed = [(was, now) for was, now in zip(old[key], new[key], strict=True) if was != now]
        merge[key] = [{"name": now.get("name", ""), **difference(was, now)} for was, now in changed]
        is_simple &= all(each.keys() == {"name", "resources"} for each in merge[key])
    if not is_simple or not merge.keys() <= {*_CONTAINERS, "resources", "nodeSelector", "priorityClassName"}:
        return patching("json", json_patch(old, new, path))
    nested: Plain = merge
    for key in reversed(path.split("/")[1:]):
        nested = {key: nested}
    return patching("strategic", nested)


def _template(target: Target, pod: Pod, edits: list[Edit]) -> PodSpec:
    """If the dump lacks it, the pod without what admission added. The patch's tests catch a wrong guess."""
    if target.stated and target.stated.spec.template:
        stated = target.stated.spec.template.spec
        # A pod that a manifest lists beside its owner was never admitted, so it shows what its template should say.
        if not pod.source.is_manifest or edited(stated, edits) != stated:
            return stated
    spec = with_label_keys_unmerged(pod.source.spec)
    own = tuple(each for each in spec.tolerations if not each.key.startswith("node.kubernetes.io/"))
    return replace(spec, tolerations=own, priority=None, preemption_policy=None)


def _instruct(told: Instructions, target: Target, pods: list[Pod], edits: list[Edit]) -> None:
    pod = pods[0]
    live = replace(pod.template.spec, node_name="")
    fields = difference(*comparable(live, edited(live, edits))).keys()
    # A pod that a manifest expands to has another name in a cluster.
    exists = not pod.rejection and not (target.stated and target.stated.is_manifest and pod.source.is_manifest)
    is_fixed = target.kind in ("Pod", "Job") or target.operator or "schedulingGates" in fields
    if (target.stated or pod.source).is_manifest and (target.stated or target.kind == "Pod"):
        told.caveats.append(f"{target} comes from a manifest, so make the change in that file.")
    if exists and is_fixed and fields <= _CHANGEABLE_IN_A_POD and not pod.source.spec.node_name:
        patch = _patch(live, edited(live, edits), "/spec")
        told.commands.append(kubectl("patch", "Pod", target.namespace, pod.source.name, *patch))
        if target.kind != "Pod":
            told.caveats.append(f"The command changes only this pod, not the later pods of {target}.")
    elif owner := target.operator:
        told.caveats.append(
            f"The {owner.kind} {owner.name} controls {pod.key} and would undo a patch, so make the change there."
        )
    elif target.kind == "Pod":
        if exists:
            # Admission merges `matchLabelKeys` again, and refuses a selector that has them already.
            patch = _patch(live, with_label_keys_unmerged(edited(live, edits)), "/spec")
            told.commands.append(recreating("Pod", target.namespace, target.name, patch))
            deletes = f"That part of a pod cannot change, so the command deletes {pod.key} and makes it again."
            told.caveats += [deletes, _KEEP_A_COPY]
    elif (after := edited(before := _template(target, pod, edits), edits)) == before:
        told.caveats.append(
            f"The template of {target} lacks this setting. Either it has changed since {pod.key} was made, or "
            "admission adds the setting: look for a RuntimeClass or a webhook."
        )
    else:
        if target.kind == "Job":
            _recreate_job(told, target, before, after)
        else:
            told.commands.append(kubectl("patch", *target[:3], *_patch(before, after, _TEMPLATE)))
            _replace_pods(told, target, [each for each in pods if not each.source.is_manifest])
        for name in sorted(_changed_containers(live, edited(live, edits)) - _changed_containers(before, after)):
            told.caveats.append(
                f"The command leaves out `{name}`, which the template of {target} does not state in this way. "
                "If a webhook adds it, change it there too."
            )


def _changed_containers(before: PodSpec, after: PodSpec) -> set[str]:
    pairs = zip(before.containers + before.init_containers, after.containers + after.init_containers, strict=True)
    return {was.name for was, now in pairs if was != now}


def _recreate_job(told: Instructions, target: Target, before: PodSpec, after: PodSpec) -> None:
    if target.cron_job:
        patch = _patch(before, after, f"/spec/jobTemplate{_TEMPLATE}")
        told.commands.append(kubectl("patch", "CronJob", target.namespace, target.cron_job, *patch))
    selector = target.stated.spec.selector if target.stated and not target.stated.is_manifest else None
    is_generated = selector is None or not _JOB_LABELS["labels"].keys().isdisjoint(selector.match_labels)
    fresh = [patching("merge", _NEW_JOB)] if is_generated else []
    told.commands.append(recreating(*target[:3], _patch(before, after, _TEMPLATE), *fresh))
    deletes = f"A Job's template cannot change, so the command deletes {target} with its pods and starts it afresh."
    told.caveats += [deletes, _KEEP_A_COPY]


def _replace_pods(told: Instructions, target: Target, pods: Iterable[Pod]) -> None:
    if target.kind not in ("ReplicaSet", "ReplicationController"):
        told.caveats.append(f"The command rolls out every pod of {target}. The run changed only those in the scenario.")
    if target.kind in ("Deployment", "DaemonSet"):
        return
    # A ReplicaSet replaces no pod, and a StatefulSet's rollout waits for ever on one that is pending.
    for pod in pods:
        if not pod.source.spec.node_name:
            told.commands.append(kubectl("delete", "Pod", target.namespace, pod.source.name))
            told.caveats.append(f"{target} does not replace a pending pod by itself, so {pod.key} is deleted.")
        elif target.kind != "StatefulSet":
            told.caveats.append(f"{target} does not replace its pods, so delete {pod.key} when it can be spared.")
