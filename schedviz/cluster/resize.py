"""A running pod in the middle of a resize holds the larger of what it has and what it asks for."""

from functools import reduce

from schedviz.cluster.objects.pod import Container, PodSpec, PodStatus
from schedviz.cluster.quantity import Quantities
from schedviz.cluster.release import Release
from schedviz.cluster.requests import PerContainer, add, assuming, container_total, larger, requests_of


def held_requests(spec: PodSpec, status: PodStatus, release: Release, assumed: Quantities) -> Quantities:
    """`assumed` stands in for the requests that a container leaves out."""
    pending = status.condition("PodResizePending")
    is_refused = pending is not None and pending.reason == "Infeasible"
    if release.resizes_by_pod_totals:
        total = _largest_total(spec, status, is_refused, assumed)
    else:
        of = _largest_of_each(spec, status, is_refused) if release.counts_resized_containers else requests_of
        total = container_total(spec, assuming(assumed, of))
    if spec.resources and (pod_level := spec.resources.requests):
        if release.counts_resized_pods and status.resources:
            granted = larger(status.resources.requests, status.allocated_resources)
            held = granted if is_refused else larger(pod_level, granted)
            pod_level = {name: held[name] for name in pod_level if name in held}
        total = total | pod_level
    return add(total, spec.overhead)


def _largest_of_each(spec: PodSpec, status: PodStatus, is_refused: bool) -> PerContainer:
    finished = {container.name for container in spec.init_containers if not container.is_sidecar}
    granted = {
        each.name: larger(each.resources.requests, each.allocated_resources)
        for each in status.container_statuses + status.init_container_statuses
        if each.resources and each.name not in finished
    }

    def held(container: Container) -> Quantities:
        if container.name not in granted:
            return container.resources.requests
        return larger({} if is_refused else container.resources.requests, granted[container.name])

    return held


def _largest_total(spec: PodSpec, status: PodStatus, is_refused: bool, assumed: Quantities) -> Quantities:
    """Of the whole pod's sums as asked for, as allocated, and as in force."""
    statuses = status.container_statuses + status.init_container_statuses
    allocated = {each.name: each.allocated_resources for each in statuses if each.allocated_resources}
    in_force = allocated | {
        each.name: each.resources.requests for each in statuses if each.resources and each.resources.requests
    }

    def total(known: dict[str, Quantities]) -> Quantities:
        return container_total(
            spec, assuming(assumed, lambda c: known.get(c.name, {} if is_refused else requests_of(c)))
        )

    if status.allocated_resources and status.resources and status.resources.requests:
        granted = [status.allocated_resources, status.resources.requests]
    else:
        granted = [total(allocated), total(in_force)]
    return reduce(larger, granted, total({}))
