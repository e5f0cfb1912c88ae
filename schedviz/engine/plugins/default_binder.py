"""Take on every binding. Upstream's writes it to the API server; here the placement in the state is all there is."""

from schedviz.cluster.pods import Pod
from schedviz.engine.framework import BindPlugin


class DefaultBinder(BindPlugin):
    name = "DefaultBinder"

    def bind(self, pod: Pod, node: int) -> bool:
        return True
