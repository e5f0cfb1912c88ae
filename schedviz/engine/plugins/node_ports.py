"""Keep a pod off nodes where another holds one of its host ports."""

from collections import defaultdict

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.objects.pod import Port
from schedviz.cluster.pods import Pod, Template
from schedviz.cluster.release import Release
from schedviz.engine.framework import Args, Cause, FilterPlugin, Rejection, remembered
from schedviz.engine.state import State
from schedviz.engine.tally import Tally
from schedviz.engine.view import View

_ANY_ADDRESS = ("", "0.0.0.0")


def _host_ports(template: Template, release: Release) -> list[Port]:
    """Init containers that run to completion hold none."""
    spec = template.spec
    running = spec.containers + tuple(
        each for each in spec.init_containers if each.is_sidecar and release.sidecars_hold_ports
    )
    return [port for container in running for port in container.ports if port.host_port]


def _holders(cluster: Cluster) -> dict[tuple[int, str], list[tuple[str, Template]]]:
    holders = defaultdict(list)
    for template in cluster.templates:
        for port in _host_ports(template, cluster.release):
            holders[port.host_port, port.protocol or "TCP"].append((port.host_ip, template))
    return holders


class PortTaken(Cause):
    port: Port
    holders: Tally

    @property
    def name(self) -> str:
        return f"{self.port.host_port}/{self.port.protocol or 'TCP'}"

    def __call__(self, node: int) -> str:
        return f"host port {self.name} is held by {self.holders.example(node)}"


class NodePorts(FilterPlugin):
    name = "NodePorts"
    reads_only_template = True

    def __init__(self, state: State, args: Args) -> None:
        super().__init__(state, args)
        self._clashing = remembered(lambda port: state.tally(port, state.each_node, lambda: self._clashing_with(port)))

    def _clashing_with(self, port: Port) -> dict[Template, int]:
        return {
            template: 1
            for address, template in self.cluster.derived(_holders)[port.host_port, port.protocol or "TCP"]
            if address == port.host_ip or address in _ANY_ADDRESS or port.host_ip in _ANY_ADDRESS
        }

    def concerns(self, template: Template) -> bool:
        return bool(_host_ports(template, self.cluster.release))

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        return [
            self._taken(port, self._clashing(port), view) for port in _host_ports(pod.template, self.cluster.release)
        ]

    def _taken(self, port: Port, clashing: Tally, view: View) -> Rejection:
        reason = "node(s) didn't have free ports for the requested pod ports"
        return Rejection(reason, view.above(clashing, 0), PortTaken(port, clashing), resolvable=True)
