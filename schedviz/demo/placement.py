"""Where the demo's running pods are: within the rules, but as unevenly as months of comings and goings leave them."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from schedviz.demo.machines import MIB, ZONE, Machine
from schedviz.demo.templates import Workload

Placement = list[tuple[Workload, list[Machine]]]
"""Each workload, with the machine of each of its running pods."""


def place(workloads: Sequence[Workload], machines: list[Machine]) -> Placement:
    free = {machine.name: Counter(machine.allocatable) for machine in machines}
    placement: Placement = []
    for workload in workloads:
        hosts: list[Machine] = []
        for replica in range(len(machines) if workload.kind == "DaemonSet" else workload.running):
            if workload.kind == "DaemonSet":
                host = machines[replica]
            else:
                allowed = [each for each in machines if _allows(each, workload, hosts, free[each.name])]
                host = _pick(allowed, f"{workload.name}-{replica}")
            hosts.append(host)
            free[host.name].subtract(workload.requests)
            host.images[workload.image] = workload.image_mib * MIB
        placement.append((workload, hosts))
    return placement


def _allows(machine: Machine, workload: Workload, hosts: list[Machine], free: Counter[str]) -> bool:
    labels = machine.labels
    if machine.cordoned or not workload.tolerates_pool(machine.pool):
        return False
    if not workload.selector.items() <= labels.items() or not Counter(workload.requests) <= free:
        return False
    if workload.host_port and machine in hosts:
        return False
    if workload.one_per and any(host.labels[workload.one_per] == labels[workload.one_per] for host in hosts):
        return False
    return not workload.spread or labels[ZONE] == f"zone-{'abc'[len(hosts) % 3]}"


def _pick(machines: list[Machine], pod: str) -> Machine:
    """A weighted draw in which some machines are always more popular than others."""
    return max(machines, key=lambda machine: draw(f"{pod} {machine.name}") ** (1 / (0.25 + draw(machine.name))))


def draw(key: str) -> float:
    """A number in [0, 1) that depends only on the key, whatever the version of Python."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:4]) / 2**32
