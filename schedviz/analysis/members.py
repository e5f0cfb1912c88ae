"""The pods of each workload, by its KIND/NS/NAME."""

from collections import defaultdict
from collections.abc import Iterable

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.pods import Pod


def by_workload(pods: Iterable[Pod]) -> dict[str, list[Pod]]:
    members = defaultdict(list)
    for pod in pods:
        members[pod.workload].append(pod)
    return dict(members)


def members_in(cluster: Cluster) -> dict[str, list[Pod]]:
    """For `Cluster.derived`."""
    return by_workload(cluster.pods)
