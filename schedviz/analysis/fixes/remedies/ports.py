"""Give up a host port that another pod holds."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from schedviz.analysis.fixes.change import Change, Cost
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.objects.pod import Container, PodSpec, Port


def _ports(spec: PodSpec) -> list[Port]:
    return [port for each in spec.containers + spec.init_containers for port in each.ports if port.host_port]


def _without(given_up: list[Port], spec: PodSpec) -> PodSpec:
    def freed(container: Container) -> Container:
        ports = (replace(each, host_port=0, host_ip="") if each in given_up else each for each in container.ports)
        return replace(container, ports=tuple(ports))

    return replace(
        spec, containers=tuple(map(freed, spec.containers)), init_containers=tuple(map(freed, spec.init_containers))
    )


def drop_host_ports(situation: Situation, node: int) -> Iterator[Change]:
    spec = situation.spec
    if spec.host_network:  # The program itself listens on the node's port.
        return
    ports = _ports(spec)
    taken = [
        port
        for port in ports
        if situation.failing_with(_without([each for each in ports if each != port], spec), "NodePorts")[node]
    ]
    listed = ", ".join(dict.fromkeys(f"{each.host_port}/{each.protocol or 'TCP'}" for each in taken))
    if taken:
        yield Change(
            "host-port",
            Cost.ANOTHER_WORKLOAD + len(taken) / 10,
            f"Drop `hostPort` {listed}.",
            edits=((situation.pod.key, partial(_without, taken)),),
            caveats=("Clients that reach the pod by its node's address will need a Service instead.",),
        )
