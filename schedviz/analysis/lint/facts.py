"""The few numbers about a cluster that a configuration is judged against, so that judging needs no pod or node."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.node_table import FORBIDDING, NodeTable
from schedviz.cluster.pods import Amounts, Pod, Template
from schedviz.cluster.requests import is_gpu
from schedviz.cluster.selectors import Selector
from schedviz.engine.plugins.spread_constraints import Groupings


class Supply(Struct):
    """Of one resource."""

    nodes: int
    total: float


class Topology(Struct):
    """Of one node label."""

    domains: int
    open_nodes: int


class Fleet(Struct):
    nodes: int = 0
    open_nodes: int = 0
    """Those with no taint that keeps ordinary pods away."""
    resources: dict[str, Supply] = {}
    labels: dict[str, Topology] = {}


class Demand(Struct):
    """Of pods that the scheduler has a choice for."""

    pods: int = 0
    requests: Amounts = {}
    scored_requests: Amounts = {}
    """With what NodeResourcesFit's score assumes for a request that is left out."""
    gpu_pods: int = 0
    spread_pods: int = 0
    """Those that default spreading keeps apart from others."""
    spread_requests: Amounts = {}

    def __add__(self, other: "Demand") -> "Demand":
        return Demand(
            self.pods + other.pods,
            Counter(self.requests) + Counter(other.requests),
            Counter(self.scored_requests) + Counter(other.scored_requests),
            self.gpu_pods + other.gpu_pods,
            self.spread_pods + other.spread_pods,
            Counter(self.spread_requests) + Counter(other.spread_requests),
        )


def fleet_of(nodes: NodeTable) -> Fleet:
    is_open = (nodes.untolerated((), FORBIDDING) == 0).tolist()
    values: dict[str, set[str]] = defaultdict(set)
    on_open_nodes: Counter[str] = Counter()
    for node, counts in zip(nodes.objects, is_open, strict=True):
        for key, value in node.metadata.labels.items():
            values[key].add(value)
            on_open_nodes[key] += counts
    amounts = {name: nodes.allocatable(name) for name in nodes.resources}
    return Fleet(
        len(nodes),
        sum(is_open),
        {name: Supply(int((each > 0).sum()), float(each.sum())) for name, each in amounts.items()},
        {key: Topology(len(each), on_open_nodes[key]) for key, each in values.items()},
    )


def demand_of(cluster: Cluster, pods: Iterable[Pod]) -> dict[str, Demand]:
    """By the name of their scheduler."""

    @cache
    def selects_several(namespace: str, selector: Selector) -> bool:
        return sum(cluster.pod_counts(cluster.index.select([namespace], selector))) > 1

    def is_spread(template: Template) -> bool:
        selector = () if template.spec.topology_spread_constraints else cluster.derived(Groupings).selector(template)
        return bool(selector) and selects_several(template.namespace, selector)

    demands: dict[str, Demand] = defaultdict(Demand)
    for template, count in Counter(pod.template for pod in pods if not pod.is_tied_to_node).items():
        demand = demands[template.spec.scheduler_name]
        demand.pods += count
        demand.gpu_pods += count * any(amount and is_gpu(name) for name, amount in template.requests.items())
        _add(demand.requests, template.requests, count)
        _add(demand.scored_requests, template.scored_requests, count)
        if is_spread(template):
            demand.spread_pods += count
            _add(demand.spread_requests, template.scored_requests, count)
    return dict(demands)


def _add(total: Amounts, amounts: Amounts, times: int) -> None:
    for name, amount in amounts.items():
        total[name] = total.get(name, 0) + amount * times
