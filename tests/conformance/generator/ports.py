"""Host ports."""

from tests.conformance.generator.objects import all_containers


def ports(c):
    for pod in c.some(c.pods, 0.8):
        port = {"containerPort": c.pick([80, 53]), "protocol": c.pick(["TCP", "TCP", "UDP"])}
        if c.maybe(0.25):
            pod["spec"]["hostNetwork"] = True
        elif c.maybe(0.9):
            port |= {"hostPort": port["containerPort"], "hostIP": c.pick(["", "0.0.0.0", "10.0.0.1", "10.0.0.2"])}
        c.pick(all_containers(pod))["ports"] = [port]


def odd_ports(c):
    """Ports of init containers and sidecars, SCTP, IPv6 addresses and an omitted protocol."""
    for pod in c.some(c.pods, 0.85):
        pod["spec"]["initContainers"] = [c.container("init") | c.pick([{}, {"restartPolicy": "Always"}])]
        port = {"containerPort": 443, "protocol": c.pick(["TCP", "TCP", "SCTP"])}
        if c.maybe(0.2):
            pod["spec"]["hostNetwork"] = True
        else:
            port |= {"hostPort": 443} | c.pick([{}, {"hostIP": "::"}, {"hostIP": "fd00::1"}, {"hostIP": "127.0.0.1"}])
        if port["protocol"] == "TCP" and c.maybe(0.5):
            del port["protocol"]
        c.pick(all_containers(pod))["ports"] = [port]


def drop_port_clashes(running):
    """A kubelet would not run two pods on one host port."""
    taken = set()
    for pod in running:
        for container in all_containers(pod):
            for port in container.get("ports", []):
                claim = (pod["spec"]["nodeName"], port["containerPort"], port.get("protocol", "TCP"))
                if claim in taken:
                    del container["ports"]
                taken.add(claim)
