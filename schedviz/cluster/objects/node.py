"""Nodes and namespaces."""

from typing import Annotated, Literal

from msgspec import Meta, field

from schedviz.cluster.objects.meta import Object, Part, Value
from schedviz.cluster.quantity import Quantities


class Taint(Value, frozen=True):
    key: str
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute"]
    value: str = ""

    def __str__(self) -> str:
        return f"{self.key}={self.value}:{self.effect}" if self.value else f"{self.key}:{self.effect}"


class NodeSpec(Part):
    taints: tuple[Taint, ...] = ()
    unschedulable: bool = False


class Image(Part):
    names: tuple[str, ...] = ()
    size_bytes: Annotated[int, Meta(ge=-1, lt=2**53)] = 0


class NodeInfo(Part):
    kubelet_version: str = ""


class NodeCondition(Part):
    type: str = ""
    status: str = ""


class NodeStatus(Part):
    allocatable: Quantities = {}
    capacity: Quantities = {}
    conditions: tuple[NodeCondition, ...] = ()
    images: tuple[Image, ...] = ()
    node_info: NodeInfo | None = None


class Node(Object):
    NAMESPACED = False

    spec: NodeSpec = field(default_factory=NodeSpec)
    status: NodeStatus = field(default_factory=NodeStatus)

    @property
    def allocatable(self) -> Quantities:
        return self.status.allocatable or self.status.capacity


class Namespace(Object):
    NAMESPACED = False
