"""What we cannot model about a pod, and how we say so."""

from collections import defaultdict
from collections.abc import Iterable

from schedviz.cluster.messages import Notice, about_pods
from schedviz.cluster.pods import Pod

RESOURCE_CLAIMS = "resource-claims"
DECLARED_FEATURES = "declared-features"
VOLUMES_MISSING = "volumes-missing"
CLAIM_NOT_FOUND = "claim-not-found"
CLAIM_NOT_PROVISIONED = "claim-not-provisioned"
OWNER_MISSING = "owner-missing"
PRIORITY_BY_HAND = "priority-by-hand"

KEEP_IN_PLACE = frozenset({RESOURCE_CLAIMS, DECLARED_FEATURES, VOLUMES_MISSING})
"""A replay cannot tell where else such pods could run."""

_TEXTS = {
    RESOURCE_CLAIMS: "Resource claims (Dynamic Resource Allocation) are not modelled: their pods are evaluated as if "
    "they claimed no device, and a replay leaves them in place.",
    DECLARED_FEATURES: "The NodeDeclaredFeatures filter is not modelled: pods that need a recent kubelet feature are "
    "evaluated as if every node had it, and a replay leaves them in place.",
    VOLUMES_MISSING: "The dump lacks the claims or the volumes that some pods mount. Those pods are evaluated as if "
    "they had none, and a replay leaves them in place.",
    CLAIM_NOT_FOUND: "Some pods mount a PersistentVolumeClaim or a volume that is not in the input, so they cannot be "
    "scheduled. If it exists in the cluster, add it to the input.",
    CLAIM_NOT_PROVISIONED: "Some new claims bind at once rather than at scheduling. We cannot know where their volumes "
    "will be, so their pods show as the scheduler sees them until then: unschedulable.",
    OWNER_MISSING: "The dump lacks the ReplicaSets or StatefulSets that own some pods. Default spreading needs their "
    "selectors, which were inferred from the pods' labels.",
    PRIORITY_BY_HAND: "Some manifests state `spec.priority` without a PriorityClass of that value. It is used here, "
    "but the API server would refuse them.",
}


def caveat_notices(pods: Iterable[Pod]) -> list[Notice]:
    concerned: dict[str, list[str]] = defaultdict(list)
    for pod in pods:
        for code in pod.template.caveats:
            concerned[code].append(pod.key)
    return [about_pods(code, _TEXTS[code], keys) for code, keys in concerned.items()]
