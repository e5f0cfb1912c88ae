"""Facts about each pod that no run changes, for `Cluster.derived`. Vectors are (n_pods,)."""

import numpy as np

from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import Ints, Mask


def nodes_today(cluster: Cluster) -> Ints:
    """Where the input has each pod, though a replay lifts it."""
    index = cluster.nodes.index
    nodes = [NOWHERE if pod.rejection else index.get(pod.source.spec.node_name, NOWHERE) for pod in cluster.pods]
    return np.array(nodes, np.int64)


def tied_to_nodes(cluster: Cluster) -> Mask:
    return np.array([pod.is_tied_to_node for pod in cluster.pods], bool)


def lasting_and_free(cluster: Cluster) -> Mask:
    """The pods whose place says something about the scheduler: not tied to a node, and not on their way out."""
    terminating: Mask = np.array([each.terminating for each in cluster.templates], bool)[cluster.template_of]
    return ~terminating & ~cluster.derived(tied_to_nodes)
