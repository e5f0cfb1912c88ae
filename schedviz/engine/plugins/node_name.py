"""Keep a pod that names its node to that node. Such pods bypass the scheduler, so this only shows in explanations."""

from schedviz.cluster.pods import Pod, Template
from schedviz.engine.framework import FilterPlugin, Rejection
from schedviz.engine.view import View


class NodeName(FilterPlugin):
    name = "NodeName"
    reads_only_template = True

    def concerns(self, template: Template) -> bool:
        return bool(template.spec.node_name)

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        wanted = pod.template.spec.node_name
        others = ~self.nodes.named([wanted])[view.nodes]
        return [Rejection("node(s) didn't match the requested node name", others, lambda _: f"nodeName is {wanted}")]
