"""Mend a pod that is refused over its PriorityClass or its RuntimeClass."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from schedviz.analysis.diagnosis.refusals import missing_class_in
from schedviz.analysis.fixes.change import Change, Cost
from schedviz.analysis.fixes.remedies.node_affinity import without_selectors
from schedviz.analysis.fixes.remedies.queue import in_class
from schedviz.analysis.fixes.situation import Situation
from schedviz.cluster.objects.policy import RuntimeClass
from schedviz.cluster.selectors import describe, equal_to


def mend_classes(situation: Situation) -> Iterator[Change]:
    """A missing RuntimeClass is not dropped: the pod may need its isolation."""
    key, spec, message = situation.pod.key, situation.pod.source.spec, situation.pod.rejection or ""
    if missing_class_in(message)[0] == "PriorityClass":
        yield Change(
            "priority",
            Cost.LOOSER_RULE,
            f"Drop the PriorityClass `{spec.priority_class_name}`, which does not exist.",
            edits=((key, partial(in_class, "")),),
            caveats=("The pod then has the default priority. If it should have another, create that class instead.",),
        )
    elif "defined Overhead" in message:
        edits = ((key, partial(replace, overhead={})),)
        yield Change("request", Cost.SLIGHT, "Drop `overhead`, which only a RuntimeClass may set.", "overhead", edits)
    elif runtime := situation.cluster.snapshot.by_key(RuntimeClass).get(spec.runtime_class_name):
        imposed = runtime.scheduling.node_selector
        if clash := equal_to(
            {name: each for name, each in spec.node_selector.items() if imposed.get(name, each) != each}
        ):
            text = f"Drop `{describe(clash)}` from the nodeSelector, since the RuntimeClass asks otherwise."
            yield Change(
                "node-affinity", Cost.LOOSER_RULE, text, "runtime", ((key, partial(without_selectors, clash)),)
            )
