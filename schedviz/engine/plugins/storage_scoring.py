"""VolumeBinding's score, from Kubernetes 1.37 on: how much of a node's storage the pod's late claims would take."""

from collections import defaultdict

import numpy as np

from schedviz.cluster.cluster import Cluster
from schedviz.cluster.node_table import Ints
from schedviz.cluster.objects.storage import PersistentVolumeClaim
from schedviz.cluster.quantity import LARGEST_AMOUNT
from schedviz.engine.plugins.volume_supply import VolumeSupply


def storage_scores(cluster: Cluster, matched: list[tuple[PersistentVolumeClaim, Ints]], curve: Ints) -> Ints:
    """(n_nodes,) the mean over storage classes of `curve` at the percentage taken.

    Where the pod gets any existing volume, only those count; elsewhere, the capacity that drivers report.
    """
    supply, nothing = cluster.derived(VolumeSupply), np.zeros(len(cluster.nodes), np.int64)
    has_existing = np.any([volumes != supply.none for _, volumes in matched], axis=0)
    requested: dict[str, Ints] = defaultdict(nothing.copy)
    capacity: dict[str, Ints] = defaultdict(nothing.copy)
    for claim, volumes in matched:
        name, reported = claim.class_name, supply.reported_capacity(claim)
        counts = np.where(has_existing, volumes != supply.none, reported >= 0)
        requested[name] += counts * min(claim.size.value, LARGEST_AMOUNT)
        existing = capacity[name] + np.append(supply.sizes, 0)[volumes]
        capacity[name] = np.where(has_existing, existing, np.maximum(capacity[name], reported))
    total, classes = nothing, nothing
    for name, amount in requested.items():
        percent = np.where(capacity[name] < amount, 100, amount * 100 // np.maximum(capacity[name], 1))
        total, classes = total + curve[percent] * (amount > 0), classes + (amount > 0)
    return np.floor(total / np.maximum(classes, 1) + 0.5).astype(np.int64)
