"""A made-up cluster that is worth exploring: an online shop with a machine-learning team. It is the same every time."""

import msgspec

from schedviz.demo.dump import as_objects
from schedviz.demo.machines import machines
from schedviz.demo.placement import place
from schedviz.demo.workloads import WORKLOADS


def demo_dump() -> bytes:
    """What `kubectl get ... -o json` would print."""
    nodes = machines()
    items = as_objects(nodes, place(WORKLOADS, nodes))
    return msgspec.json.encode({"apiVersion": "v1", "kind": "List", "items": items})
