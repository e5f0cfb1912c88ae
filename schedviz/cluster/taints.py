"""What well-known taints mean."""

import re

from schedviz.cluster.objects.node import Taint

CORDON = "node.kubernetes.io/unschedulable"
CONTROL_PLANE = frozenset(
    f"node-role.kubernetes.io/{role}" for role in ("control-plane", "controlplane", "master", "etcd")
)

_TRANSIENT = re.compile(
    r"node\.kubernetes\.io/(not-ready|unreachable|unschedulable|\w+-pressure|network-unavailable|out-of-\w+)$"
    r"|node\.cloudprovider\.kubernetes\.io/"
    r"|(ToBeDeletedBy|DeletionCandidateOf)ClusterAutoscaler$|\w+-taint\.cluster-autoscaler\.kubernetes\.io/"
    r"|karpenter\.sh/(disrupted|disruption|unregistered)$|node\.cluster\.x-k8s\.io/"
    r"|aws-node-termination-handler/|cloud\.google\.com/impending-node-termination$|.*/agent-not-ready$"
)


def guards_the_cluster(taint: Taint) -> bool:
    """Whether it keeps a node for the control plane or for add-ons such as DNS."""
    return taint.key in CONTROL_PLANE or taint.key == "CriticalAddonsOnly"


def is_transient(taint: Taint) -> bool:
    """Whether a controller set it because the node is starting, unwell or leaving."""
    return bool(_TRANSIENT.match(taint.key))
