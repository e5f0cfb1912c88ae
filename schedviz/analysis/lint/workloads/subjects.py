"""What the rules about pods look at."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from schedviz.analysis.members import by_workload, members_in
from schedviz.cluster.admission.pods import PodAdmission
from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.defaults import with_defaults
from schedviz.cluster.objects.meta import OwnerReference
from schedviz.cluster.objects.pod import Container, PodObject, PodSpec
from schedviz.cluster.pods import Pod, Template
from schedviz.cluster.templates import Templates
from schedviz.engine.config.decoding import shown

_SYSTEM_NAMESPACES = ("kube-", "openshift-", "gke-")
_SYSTEM_PRIORITY = 2_000_000_000
_STAMP_OUT_ONE_SPEC = ("DaemonSet", "StatefulSet", "Job")


@dataclass(frozen=True)
class Surroundings:
    cluster: Cluster
    has_nodes: bool = True


@dataclass
class Variant:
    """Those of a workload's pods that have the same spec."""

    name: str
    template: Template
    spec: PodSpec
    pods: list[Pod]

    @property
    def lasting_containers(self) -> tuple[Container, ...]:
        return self.spec.containers + tuple(each for each in self.spec.init_containers if each.is_sidecar)


@dataclass
class Workload:
    key: str
    """KIND/NS/NAME."""
    name: str
    """For a sentence."""
    variants: list[Variant]
    """The most numerous first."""

    @property
    def is_system(self) -> bool:
        """A manifest never is: someone is working on it."""
        pod = self.variants[0].pods[0]
        namespace = pod.template.namespace
        is_platform = namespace.startswith(_SYSTEM_NAMESPACES) or namespace.endswith("-system")
        is_vital = pod.is_tied_to_node or pod.template.priority >= _SYSTEM_PRIORITY
        return (is_platform or is_vital) and not pod.source.is_manifest


def workloads_in(cluster: Cluster) -> list[Workload]:
    members = by_workload(cluster.pods)
    for key, pods in by_workload(_left_out(cluster, members)).items():
        members[key] = members.get(key, []) + pods
    return [_workload(cluster, key, pods) for key, pods in members.items()]


def workload_of(cluster: Cluster, pod: Pod) -> Workload:
    """With only those of its pods that are like this one."""
    variant = _variant_key(pod.template)
    alike = [each for each in cluster.derived(members_in)[pod.workload] if _variant_key(each.template) == variant]
    return _workload(cluster, pod.workload, alike)


def _variant_key(template: Template) -> object:
    """Some controllers give each pod a label or an affinity of its own, and so a template of its own."""
    owner = template.owner
    if owner and owner.kind in _STAMP_OUT_ONE_SPEC:
        return owner, template.labels.get("controller-revision-hash"), tuple(template.requests.items())
    return template


def _workload(cluster: Cluster, key: str, pods: list[Pod]) -> Workload:
    kind, _, name = key.partition("/")

    def named(members: list[Pod]) -> str:
        return shown(f"Pod {members[0].key}" if kind == "Pod" and len(members) == 1 else f"{kind} {name}")

    by_template: dict[Template, list[Pod]] = defaultdict(list)
    alike: dict[object, list[Pod]] = defaultdict(list)
    for pod in pods:
        by_template[pod.template].append(pod)
    for template, members in by_template.items():
        alike[_variant_key(template)] += members
    variants = []
    for members in sorted(alike.values(), key=len, reverse=True):
        template = members[0].template
        spec = with_defaults(template.spec, cluster.release) if template.refusal else template.spec
        variants.append(Variant(named(members), template, spec, members))
    return Workload(key, named(pods), variants)


def _left_out(cluster: Cluster, members: dict[str, list[Pod]]) -> Iterator[Pod]:
    """Pods on nodes that are not in the input, and one for each manifest that makes none here."""
    snapshot, nodes = cluster.snapshot, cluster.nodes.index
    strays = (pod for pod in snapshot.all(PodObject) if pod.spec.node_name and pod.spec.node_name not in nodes)
    templates = Templates(cluster.release, PodAdmission(snapshot, cluster.release), cluster.owners, cluster.storage)
    for pod in chain(strays, _examples(cluster, members)):
        if not pod.is_finished:
            yield Pod(NOWHERE, pod.key, templates.of(pod), pod, NOWHERE)


def _examples(cluster: Cluster, members: dict[str, list[Pod]]) -> Iterator[PodObject]:
    for key, each in cluster.owners.workloads.items():
        template = each.spec.template
        if each.is_manifest and template and not each.metadata.controller and "/".join(key) not in members:
            owners = (OwnerReference(each.kind, each.name, controller=True),)
            metadata = replace(template.metadata, name=each.name, namespace=each.namespace, owner_references=owners)
            yield PodObject(template.spec, kind="Pod", metadata=metadata)
