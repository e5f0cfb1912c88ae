"""Nodes that may be unable to run a pod's images. No filter knows of that, so a run would prove such a fix."""

import re

import numpy as np

from schedviz.analysis.diagnosis.labels import required_terms
from schedviz.cluster.node_table import Mask, NodeTable
from schedviz.cluster.objects.pod import PodSpec

PLATFORM_LABEL = re.compile(r"(?:beta\.)?kubernetes\.io/(os|arch)$")
IMAGES_MUST_SUIT = "The pod's images must be built for that node's operating system and architecture."


def foreign_nodes(nodes: NodeTable, spec: PodSpec) -> Mask:
    """Windows nodes, and those of a rarer architecture than the cluster's usual one, unless the pod itself chooses."""
    keys = [*spec.node_selector, *(each.key for term in required_terms(spec) for each in term.match_expressions)]
    chosen = {found[1] for found in map(PLATFORM_LABEL.match, keys) if found}
    system, architecture = nodes.label("kubernetes.io/os"), nodes.label("kubernetes.io/arch")
    foreign = ~nodes.everywhere
    if "os" not in chosen:
        foreign |= system.codes == system.code_of.get("windows", -1)
    if "arch" not in chosen and architecture.values:
        counts = dict(zip(architecture.values, np.bincount(architecture.codes).tolist(), strict=False))
        usual = max(counts, key=lambda value: (counts[value], value == "amd64"))
        foreign |= architecture.present & (architecture.codes != architecture.code_of[usual])
    return foreign
