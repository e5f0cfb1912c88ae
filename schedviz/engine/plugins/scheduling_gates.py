"""Hold a pod out of the queue while it has scheduling gates."""

from schedviz.cluster.pods import Pod, Template
from schedviz.engine.framework import PreEnqueuePlugin


class SchedulingGates(PreEnqueuePlugin):
    name = "SchedulingGates"

    def concerns(self, template: Template) -> bool:
        return bool(template.spec.scheduling_gates)

    def pre_enqueue(self, pod: Pod) -> str:
        return f"waiting for scheduling gates: [{' '.join(gate.name for gate in pod.template.spec.scheduling_gates)}]"
