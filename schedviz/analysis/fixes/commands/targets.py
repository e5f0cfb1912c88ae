"""Which object a change to a pod must be made in."""

from typing import NamedTuple

from schedviz.cluster.objects.meta import OwnerReference
from schedviz.cluster.objects.workload import Workload
from schedviz.cluster.owners import Owners
from schedviz.cluster.pods import Pod

_WORKLOADS = ("Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job", "CronJob")


class Target(NamedTuple):
    kind: str
    """`Pod` if it has no owner."""
    namespace: str
    name: str
    stated: Workload | None = None
    """None if the dump lacks it."""
    operator: OwnerReference | None = None
    """The owner that would undo a change to it, or whose schema we do not know."""
    cron_job: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}"


def _is_built_in(owner: OwnerReference) -> bool:
    return owner.kind in _WORKLOADS and owner.api_version.rpartition("/")[0] in ("", "apps", "batch", "extensions")


def target_of(pod: Pod, owners: Owners) -> Target:
    metadata = pod.source.metadata
    owner, namespace = metadata.controller, metadata.namespace
    if owner is None:
        return Target("Pod", namespace, metadata.name)
    if not _is_built_in(owner):
        return Target(owner.kind, namespace, owner.name, operator=owner)
    key, top = (owner.kind, namespace, owner.name), owners.top(metadata)
    if top and top[0] == "Deployment":
        key = top
    stated = owners.workloads.get(key)
    above = stated.metadata.controller if stated else None
    if above and above.kind == "CronJob" and _is_built_in(above):
        return Target(*key, stated, cron_job=above.name)
    return Target(*key, stated, above)
