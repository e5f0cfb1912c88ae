"""Highest priority first, then the oldest."""

from schedviz.cluster.pods import Pod
from schedviz.engine.framework import QueueSortPlugin


class PrioritySort(QueueSortPlugin):
    name = "PrioritySort"

    def sort_key(self, pod: Pod) -> tuple[int, float]:
        return -pod.template.priority, pod.source.metadata.created
