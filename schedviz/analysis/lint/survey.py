"""All that lint needs of a snapshot. It takes a pass over every pod, so the server makes it once and stores it."""

from msgspec import Struct
from msgspec.structs import replace

from schedviz.analysis.lint.facts import Demand, Fleet, demand_of, fleet_of
from schedviz.analysis.lint.nodes import open_gpu_nodes
from schedviz.analysis.lint.results import Finding, bounded
from schedviz.analysis.lint.workloads import check_workloads
from schedviz.analysis.lint.workloads.subjects import Surroundings, workloads_in
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.collection import collection_paused
from schedviz.cluster.messages import Notice
from schedviz.cluster.objects.meta import Metadata
from schedviz.cluster.objects.node import Node
from schedviz.cluster.objects.scheduler import SchedulerConfigMap
from schedviz.cluster.release import Release
from schedviz.cluster.snapshot import Snapshot

_STAND_IN = Node(kind="Node", metadata=Metadata("stand-in"))


class ConfigText(Struct):
    name: str
    text: str


class Survey(Struct):
    """With no arguments, that of no cluster at all."""

    kubernetes_version: str = str(Release())
    fleet: Fleet | None = None
    demand: dict[str, Demand] = {}
    configs: list[ConfigText] = []
    """Those in the dump."""
    workloads: int = 0
    findings: list[Finding] = []
    """Those that hold whatever the configuration is."""
    omitted: dict[str, int] = {}
    warnings: list[Notice] = []

    @property
    def finding_count(self) -> int:
        return len(self.findings) + sum(self.omitted.values())

    def after_scenario(self, cluster: Cluster) -> "Survey":
        """For judging a configuration. The findings about workloads and nodes are still the snapshot's."""
        fleet, demand = cluster.derived(_totals)
        return replace(self, fleet=fleet, demand=demand)


def _totals(cluster: Cluster) -> tuple[Fleet, dict[str, Demand]]:
    return fleet_of(cluster.nodes), demand_of(cluster, cluster.pods)


def survey_snapshot(snapshot: Snapshot, release: Release | None = None) -> Survey:
    """It may have no nodes, as when a CI job checks manifests."""
    nodes = snapshot.all(Node)
    release = release or Release.of_newest_kubelet(nodes)
    if not nodes:  # Pods are expanded and admitted only into a cluster.
        snapshot = Snapshot([*snapshot.objects, _STAND_IN], snapshot.skipped, snapshot.notices)
    with collection_paused():
        cluster = Cluster(snapshot, release)
    return survey_cluster(cluster)


def survey_cluster(cluster: Cluster) -> Survey:
    snapshot, has_nodes = cluster.snapshot, cluster.nodes.objects[0] is not _STAND_IN
    with collection_paused():
        workloads = workloads_in(cluster)
        findings = check_workloads(workloads, Surroundings(cluster, has_nodes))
        fleet, demand = _totals(cluster)
    return Survey(
        str(cluster.release),
        fleet if has_nodes else None,
        demand,
        [
            ConfigText(holder.key.removeprefix("default/"), text)
            for holder in snapshot.all(SchedulerConfigMap)
            for text in holder.data.values()
        ],
        len(workloads),
        *bounded([*findings, *open_gpu_nodes(cluster)]),
        snapshot.notices,
    )
