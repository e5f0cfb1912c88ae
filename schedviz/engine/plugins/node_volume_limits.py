"""Keep a pod off nodes that cannot attach any more of a CSI driver's volumes."""

import numpy as np

from schedviz.cluster.cluster import NOWHERE
from schedviz.cluster.node_table import Ints
from schedviz.cluster.pods import Pod, Template
from schedviz.engine.arrays import EVERY_NODE, Selection
from schedviz.engine.framework import Args, Cause, FilterPlugin, Rejection, remembered
from schedviz.engine.node_vectors import NodeVectors
from schedviz.engine.plugins.attachments import Attachable, Attachments
from schedviz.engine.state import State
from schedviz.engine.view import View


class DriverAbsent(Cause):
    driver: str

    def __call__(self, node: int) -> str:
        return f"its CSINode does not list {self.driver}"


class TooManyVolumes(Cause):
    driver: str
    attached: Ints
    new: Ints
    limits: Ints

    def __call__(self, node: int) -> str:
        new, attached, limit = self.new[node], self.attached[node], self.limits[node]
        return f"needs {new} more of {self.driver}, has {attached} attached of at most {limit}"


class NodeVolumeLimits(FilterPlugin):
    name = "NodeVolumeLimits"
    reads_only_template = True

    def __init__(self, state: State, args: Args) -> None:
        super().__init__(state, args)
        self._known = self.cluster.derived(Attachments)
        self._attached = NodeVectors(state, self._count_attached)
        self._sharers = remembered(lambda volume: self.cluster.pods_of(self._known.users[volume]))

    def _count_attached(self, driver: str, nodes: Selection) -> Ints:
        chosen = np.arange(len(self.nodes))[nodes].tolist()
        return np.array([self._known.count(self.state.pods_on(node), (), driver, node)[0] for node in chosen])

    def concerns(self, template: Template) -> bool:
        return template in self._known.of_template

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        own = self._known.of_template[pod.template]
        home = self.nodes.index.get(pod.source.spec.node_name) if pod.node != NOWHERE else None
        drivers = sorted({each.driver for each in own})
        absent = [self._not_installed(driver, view) for driver in drivers if driver in self._known.required_drivers]
        return absent + [self._over_limit(d, [each for each in own if each.driver == d], view, home) for d in drivers]

    def _not_installed(self, driver: str, view: View) -> Rejection:
        reason, absent = f"{driver} CSI driver is not installed on the node", ~self._known.installed[driver]
        return Rejection(reason, absent[view.nodes], DriverAbsent(driver), resolvable=True)

    def _over_limit(self, driver: str, wanted: list[Attachable], view: View, home: int | None) -> Rejection:
        """`home` is the node of a running pod that was lifted to be explained. Its volumes are attached there."""
        limits = self._known.limits[driver][view.nodes]
        attached = self._attached.get(driver, EVERY_NODE)[view.nodes].copy()
        new = np.sum([self._known.counts_on[each.opt_in][view.nodes] for each in wanted], axis=0)
        # That is exact unless a node has one of these volumes already, or the view has changed its pods.
        sharing = self.state.node_of[np.concatenate([self._sharers(each) for each in wanted])]
        unsure = np.isin(view.node_of_row, sharing) | view.altered()
        for row in (unsure & ((attached + new > limits) | view.adds_pods)).nonzero()[0].tolist():
            attached[row], new[row] = self._known.count(view.pods_on(row), wanted, driver, view.node_of_row.item(row))
        new[view.node_of_row == home] = 0
        why = TooManyVolumes(driver, attached, new, limits)
        return Rejection("node(s) exceed max volume count", (new > 0) & (attached + new > limits), why, resolvable=True)
