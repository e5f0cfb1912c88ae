"""Keep pods off nodes whose taints they do not tolerate, and away from those that would rather not have them."""

from schedviz.cluster.node_table import FORBIDDING, untolerated
from schedviz.cluster.pods import Pod, Template
from schedviz.engine.arrays import Scores, Selection, pick, read_only
from schedviz.engine.framework import (
    MAX_SCORE,
    Args,
    FilterPlugin,
    FlatScore,
    Rejection,
    ScorePlugin,
    remembered,
    scaled_to_highest,
)
from schedviz.engine.state import State
from schedviz.engine.view import View

_DISCOURAGING = ("PreferNoSchedule",)
_NO_OBJECTION = FlatScore(0, MAX_SCORE)


class TaintToleration(FilterPlugin, ScorePlugin):
    name = "TaintToleration"
    reads_only_template = True

    def __init__(self, state: State, args: Args) -> None:
        super().__init__(state, args)
        self._barred = remembered(lambda tolerations: read_only(self.nodes.untolerated(tolerations, FORBIDDING) > 0))
        self._meets = remembered(lambda tolerations, effects: bool(self.nodes.untolerated(tolerations, effects).any()))

    def _untolerated(self, pod: Pod, node: int, effects: tuple[str, ...]) -> str:
        taints = untolerated(self.nodes.objects[node].spec.taints, pod.template.spec.tolerations, effects)
        return f"does not tolerate {', '.join(map(str, taints))}" if taints else ""

    def concerns(self, template: Template) -> bool:
        return self._meets(template.spec.tolerations, FORBIDDING)

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        barred = pick(self._barred(pod.template.spec.tolerations), view.nodes)
        return [Rejection("node(s) had untolerated taint(s)", barred, lambda n: self._untolerated(pod, n, FORBIDDING))]

    def scores(self, template: Template) -> bool | FlatScore:
        return self._meets(template.spec.tolerations, _DISCOURAGING) or _NO_OBJECTION

    def score(self, pod: Pod, nodes: Selection) -> Scores:
        return pick(self.nodes.untolerated(pod.template.spec.tolerations, _DISCOURAGING), nodes)

    def normalize_score(self, pod: Pod, nodes: Selection, raw: Scores) -> Scores:
        return MAX_SCORE - scaled_to_highest(raw)

    def explain_score(self, pod: Pod, node: int) -> str:
        return self._untolerated(pod, node, _DISCOURAGING) or "no untolerated PreferNoSchedule taint"
