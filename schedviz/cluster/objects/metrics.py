"""What nodes and pods really use, from `metrics.k8s.io`. The scheduler never reads it."""

from schedviz.cluster.objects.meta import Metadata, Object, Part
from schedviz.cluster.quantity import Quantities


class Metrics(Object):
    """One sample, named after its node or its pod."""

    GROUP = "metrics.k8s.io"

    def __post_init__(self) -> None:
        # The rest copies the labels of the node or the pod.
        self.metadata = Metadata(self.metadata.name, namespace=self.metadata.namespace)

    @property
    def is_manifest(self) -> bool:
        """It has no uid because it is never stored, not because it has yet to be created."""
        return False


class NodeMetrics(Metrics):
    NAMESPACED = False

    usage: Quantities = {}


class ContainerMetrics(Part):
    name: str = ""
    usage: Quantities = {}


class PodMetrics(Metrics):
    containers: tuple[ContainerMetrics, ...] = ()
