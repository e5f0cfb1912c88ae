"""What a snapshot offers to someone who writes a configuration for it."""

from collections import Counter

from msgspec import Struct

from schedviz.analysis.dump_config import config_for
from schedviz.cluster.objects.node import Node
from schedviz.cluster.objects.pod import PodObject
from schedviz.cluster.requests import is_counted, is_gpu
from schedviz.cluster.snapshot import Snapshot
from schedviz.engine.config.writing import to_yaml

_MOST_NAMES = 1000


class ConfigHints(Struct):
    namespaces: list[str]
    """Those with pods, the busiest first."""
    resources: list[str]
    """What its nodes offer that can be scored."""
    gpus: list[str]
    """Those resources that count whole GPUs."""
    text: str
    """The configuration of a run that is given none: the dump's own, else the upstream defaults."""


def config_hints(snapshot: Snapshot) -> ConfigHints:
    namespaces = Counter(pod.namespace for pod in snapshot.all(PodObject))
    offered = {name for node in snapshot.all(Node) for name, amount in node.allocatable.items() if amount.value}
    resources = sorted(filter(is_counted, offered))[:_MOST_NAMES]
    return ConfigHints(
        [name for name, _ in namespaces.most_common(_MOST_NAMES)],
        resources,
        list(filter(is_gpu, resources)),
        to_yaml(config_for(snapshot)[0].document),
    )
