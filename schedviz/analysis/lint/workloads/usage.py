"""Requests against what PodMetrics say is used."""

from collections.abc import Iterator

from schedviz.analysis.lint.results import Finding
from schedviz.analysis.lint.workloads.subjects import Surroundings, Workload
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.metrics import PodMetrics
from schedviz.cluster.pods import Pod
from schedviz.cluster.quantity import amounts, readable

_FAR_ABOVE = 2
_LEAST_EXCESS = {"cpu": 100, "memory": 128 * 2**20}
"""Less than this harms no node, whatever the ratio."""


def _samples(cluster: Cluster) -> dict[str, PodMetrics]:
    return cluster.snapshot.by_key(PodMetrics)


def under_requested(workload: Workload, surroundings: Surroundings) -> Iterator[Finding]:
    """Judged by the mean, since a sample is one moment and one replica may be caught in a burst."""
    if not (samples := surroundings.cluster.derived(_samples)):
        return
    measured: list[tuple[Pod, list[dict[str, int]]]] = [
        (pod, [amounts(each.usage) for each in sample.containers])
        for variant in workload.variants
        for pod in variant.pods
        if (sample := samples.get(pod.key)) and not pod.source.is_manifest
    ]
    for resource, least in _LEAST_EXCESS.items() if measured else ():
        used = sum(each.get(resource, 0) for _, containers in measured for each in containers) / len(measured)
        requested = sum(pod.template.held.get(resource, 0) for pod, _ in measured) / len(measured)
        if used >= _FAR_ABOVE * requested and used - requested >= least:
            use, request = readable(resource, used), readable(resource, requested)
            if resource == "cpu":
                message = (
                    f"The average pod of {workload.name} uses {use} CPU and requests {request}, so its node is busier "
                    "than the scheduler can see."
                )
            else:
                message = (
                    f"The average pod of {workload.name} uses {use} of memory and requests {request}, so its node is "
                    "fuller than the scheduler can see."
                )
            remedy = "Raise the request to what it usually uses. This is one sample, so look at a longer period first."
            yield Finding("under-requested", "warning", message, remedy, pods=len(measured))
