"""Keep pods off cordoned nodes."""

import numpy as np

from schedviz.cluster.objects.node import Taint
from schedviz.cluster.pods import Pod, Template
from schedviz.engine.arrays import pick, read_only
from schedviz.engine.framework import Args, Cause, FilterPlugin, Rejection
from schedviz.engine.state import State
from schedviz.engine.view import View

CORDON = Taint("node.kubernetes.io/unschedulable", "NoSchedule")


class Cordoned(Cause):
    def __call__(self, node: int) -> str:
        return "the node is cordoned"


class NodeUnschedulable(FilterPlugin):
    name = "NodeUnschedulable"
    reads_only_template = True

    def __init__(self, state: State, args: Args) -> None:
        super().__init__(state, args)
        self._cordoned = read_only(np.array([node.spec.unschedulable for node in self.nodes.objects]))
        self._any_cordoned = bool(self._cordoned.any())

    def concerns(self, template: Template) -> bool:
        return self._any_cordoned and not any(each.tolerates(CORDON) for each in template.spec.tolerations)

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        return [Rejection("node(s) were unschedulable", pick(self._cordoned, view.nodes), Cordoned())]
