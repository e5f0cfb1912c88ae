"""The spread constraints that a profile gives to pods with none of their own."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from schedviz.analysis.lint.config.subjects import WrittenProfile, args_path
from schedviz.analysis.lint.facts import Fleet
from schedviz.analysis.lint.results import Finding
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.messages import counted
from schedviz.cluster.node_table import HOSTNAME, ZONE
from schedviz.cluster.objects.meta import Metadata
from schedviz.cluster.objects.node import Node
from schedviz.cluster.objects.pod import Container, PodObject, PodSpec, SpreadConstraint
from schedviz.cluster.objects.workload import Service, ServiceSpec
from schedviz.cluster.release import Release
from schedviz.cluster.snapshot import Snapshot
from schedviz.engine.luck import Luck
from schedviz.engine.plugins.pod_topology_spread import PodTopologySpread, SpreadArgs
from schedviz.engine.state import State

_SPREAD = PodTopologySpread.name


def _args(profile: WrittenProfile) -> SpreadArgs:
    args = profile.resolved.args[_SPREAD]
    assert isinstance(args, SpreadArgs)
    return args


def default_constraints(profile: WrittenProfile, when_unsatisfiable: str) -> list[SpreadConstraint]:
    return [each for each in _args(profile).defaults if each.when_unsatisfiable == when_unsatisfiable]


def points_lost_to_a_replica(profile: WrittenProfile, fleet: Fleet, nodes: int) -> int:
    """How far the plugin puts a node with one replica behind the best of `nodes` nodes, before its weight."""
    keys = [each.topology_key for each in default_constraints(profile, "ScheduleAnyway")]
    usual = [key for key in keys if key in fleet.labels and 2 * fleet.labels[key].open_nodes >= fleet.open_nodes]
    cluster = _two_replicas(nodes, tuple((key, fleet.labels[key].domains) for key in usual))
    plugin = PodTopologySpread(State(cluster, Luck([], 0, "name")), _args(profile))
    pod, every_node = cluster.pod_by_key["probe/second"], np.arange(nodes)
    scores = plugin.normalize_score(pod, every_node, plugin.score(pod, every_node))
    return int(scores.max() - scores[cluster.nodes.index["0"]])


@lru_cache(maxsize=16)
def _two_replicas(nodes: int, domains: tuple[tuple[str, int], ...]) -> Cluster:
    """Empty nodes in that many domains. One replica runs on the node `0`, and the other waits."""
    labels, containers = {"app": "probe"}, (Container(),)

    def replica(name: str, node: str) -> PodObject:
        return PodObject(
            PodSpec(containers, node_name=node), kind="Pod", metadata=Metadata(name, "", "probe", labels=labels)
        )

    objects = [
        *(
            Node(kind="Node", metadata=Metadata(str(node), labels={key: str(node % count) for key, count in domains}))
            for node in range(nodes)
        ),
        Service(ServiceSpec(labels), kind="Service", metadata=Metadata("probe", "", "probe")),
        replica("first", "0"),
        replica("second", ""),
    ]
    return Cluster(Snapshot(objects, Counter()), Release())


def missing_default_keys(profile: WrittenProfile) -> Iterator[Finding]:
    fleet, demand = profile.setting.fleet, profile.demand
    if not fleet or not fleet.open_nodes or (demand and not demand.spread_pods):
        return
    hard = default_constraints(profile, "DoNotSchedule") if _SPREAD in profile.resolved.plugins["filter"] else []
    soft = default_constraints(profile, "ScheduleAnyway") if profile.weight(_SPREAD) > 0 else []
    is_built_in = not _args(profile).is_listed
    for each in hard + soft:
        key = each.topology_key
        having = fleet.labels[key].open_nodes if key in fleet.labels else 0
        lacking = f"{fleet.open_nodes - having:,} of {counted(fleet.open_nodes, 'untainted node')}"
        if having == fleet.open_nodes or (is_built_in and (key == HOSTNAME or not having or not demand)):
            continue
        remedy = f"Give every node the label `{key}`, or correct the `topologyKey`."
        if is_built_in:
            message = (
                f"The label `{ZONE}` is missing on {lacking}. Default spreading counts no zone against such a node, "
                "so it draws more replicas than its share."
            )
            remedy = f"Give every node the label `{key}`."
        elif each in hard:
            message = (
                f"In {profile.name}, a default constraint requires `{key}`, which is missing on {lacking}. No pod "
                "that gets the default constraints can go there."
            )
        else:
            message = (
                f"In {profile.name}, a default constraint spreads over `{key}`, which is missing on {lacking}. "
                "PodTopologySpread scores 0 there, whatever the other constraints say."
            )
        yield profile.finding(
            "topology-key-missing",
            "error" if each in hard and key not in fleet.labels else "warning",
            message,
            remedy,
            args_path(_SPREAD, "defaultingType" if is_built_in else "defaultConstraints"),
            demand.spread_pods if demand else 0,
        )
