"""What the API server fills in when a pod is created."""

from msgspec.structs import replace

from schedviz.cluster.objects.meta import Labels, LabelSelector
from schedviz.cluster.objects.pod import Container, PodAffinityRules, PodAffinityTerm, PodSpec, Resources
from schedviz.cluster.release import Release
from schedviz.cluster.requests import container_total, limits_of, requests_of
from schedviz.cluster.selectors import own_values


def with_defaults(spec: PodSpec, release: Release) -> PodSpec:
    """Applying these twice changes nothing, so they are safe for pods from a cluster too."""
    if spec.host_network or any(map(limits_of, spec.containers + spec.init_containers)):
        spec = replace(
            spec,
            containers=tuple(_container(each, spec.host_network) for each in spec.containers),
            init_containers=tuple(_container(each, spec.host_network) for each in spec.init_containers),
        )
    if spec.resources:
        spec = replace(spec, resources=_pod_level(spec, spec.resources) if release.has_pod_level_resources else None)
    return spec


def _container(container: Container, host_network: bool) -> Container:
    limits, ports = container.resources.limits, container.ports
    if host_network:
        ports = tuple(replace(port, host_port=port.host_port or port.container_port) for port in ports)
    return replace(container, resources=Resources(limits | container.resources.requests, limits), ports=ports)


def _pod_level(spec: PodSpec, stated: Resources) -> Resources:
    if not stated.limits:
        return stated
    summed = {name: each for name, each in container_total(spec, requests_of).items() if name in ("cpu", "memory")}
    return Resources(stated.limits | summed | stated.requests, stated.limits)


def with_label_keys_merged(spec: PodSpec, labels: Labels) -> PodSpec:
    """Fold pod affinity's `matchLabelKeys` into its selectors. That happens once, so later relabelling is not seen."""
    if not spec.affinity or not (spec.affinity.pod_affinity or spec.affinity.pod_anti_affinity):
        return spec

    def term(stated: PodAffinityTerm) -> PodAffinityTerm:
        extra = own_values(stated.match_label_keys, labels) + own_values(
            stated.mismatch_label_keys, labels, differ=True
        )
        if not extra or not (selector := stated.label_selector):
            return stated
        return replace(stated, label_selector=LabelSelector(selector.match_labels, selector.match_expressions + extra))

    def rules(stated: PodAffinityRules | None) -> PodAffinityRules | None:
        return stated and PodAffinityRules(
            tuple(map(term, stated.required)),
            tuple(replace(each, pod_affinity_term=term(each.pod_affinity_term)) for each in stated.preferred),
        )

    near, apart = rules(spec.affinity.pod_affinity), rules(spec.affinity.pod_anti_affinity)
    return replace(spec, affinity=replace(spec.affinity, pod_affinity=near, pod_anti_affinity=apart))
