"""Who controls which pod."""

from collections import defaultdict

from msgspec.structs import replace

from schedviz.cluster.expansion import TEMPLATE_HASH, replica_set_of
from schedviz.cluster.objects.meta import Metadata, OwnerReference
from schedviz.cluster.objects.pod import PodObject
from schedviz.cluster.objects.workload import (
    DaemonSet,
    Deployment,
    Job,
    ReplicaSet,
    ReplicationController,
    StatefulSet,
    Workload,
)
from schedviz.cluster.snapshot import Snapshot

OwnerKey = tuple[str, str, str]
"""Kind, namespace and name."""


class Owners:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.workloads: dict[OwnerKey, Workload] = {}
        self.updated: set[OwnerKey] = set()
        """Workloads that are in the cluster and given as a manifest too."""
        for kind in (Deployment, ReplicaSet, StatefulSet, DaemonSet, Job):
            for each in snapshot.all(kind):
                self._add(each)
        for controller in snapshot.all(ReplicationController):
            self._add(controller.as_workload())

    def _add(self, workload: Workload) -> None:
        key = (workload.kind, workload.namespace, workload.name)
        if other := self.workloads.get(key):
            self.updated.add(key)
            workload, live = (workload, other) if workload.is_manifest else (other, workload)
            if workload.spec.replicas is None:  # Left to an autoscaler, so applying the manifest keeps the live count.
                workload = replace(workload, spec=replace(workload.spec, replicas=live.spec.replicas))
        self.workloads[key] = workload

    def maker_of(self, workload: Workload) -> Workload:
        """What creates its pods: for a Deployment a new ReplicaSet, which is known from here on."""
        if workload.kind != "Deployment":
            return workload
        self._add(replica_set := replica_set_of(workload))
        return replica_set

    def controller(self, metadata: Metadata) -> Workload | None:
        owner = metadata.controller
        return self.workloads.get((owner.kind, metadata.namespace, owner.name)) if owner else None

    def top(self, pod: Metadata) -> OwnerKey | None:
        """The workload that people would name: a Deployment rather than its ReplicaSet."""
        owner = pod.controller
        if owner is None or owner.kind == "Node":
            return None
        if controller := self.controller(pod):
            owner = controller.metadata.controller or owner
            if owner.kind not in ("Deployment", "CronJob", "Rollout"):
                return controller.kind, pod.namespace, controller.name
        elif owner.kind == "ReplicaSet" and owner.name.endswith(suffix := f"-{pod.labels.get(TEMPLATE_HASH)}"):
            return "Deployment", pod.namespace, owner.name.removesuffix(suffix)
        return owner.kind, pod.namespace, owner.name

    def keys_of(self, pod: Metadata) -> set[OwnerKey]:
        """Its controller and its top workload."""
        if (owner := pod.controller) is None:
            return set()
        controller = (owner.kind, pod.namespace, owner.name)
        return {controller, self.top(pod) or controller}

    def pods_of_manifests(self) -> dict[OwnerKey, list[PodObject]]:
        """The pods in the snapshot that belong to a workload which is given as a manifest."""
        manifests = {key for key, each in self.workloads.items() if each.is_manifest}
        owning: dict[tuple[str, tuple[OwnerReference, ...]], list[PodObject]] = defaultdict(list)
        for pod in self._snapshot.all(PodObject) if manifests else ():
            owning[pod.metadata.namespace, pod.metadata.owner_references].append(pod)
        found: dict[OwnerKey, list[PodObject]] = defaultdict(list)
        for pods in owning.values():
            for key in manifests & self.keys_of(pods[0].metadata):
                found[key] += [pod for pod in pods if not pod.is_finished]
        return found
