"""Answers for the proxy in metrics-server's form, since the test's control plane has no kubelets to measure."""

import json
from itertools import count


def metrics_server():
    """Use differs on every request."""
    nanocores = count(250_000_001, 1_000_000)

    def answer(request):
        if not request.path.startswith("/apis/metrics.k8s.io/v1beta1/"):
            return None
        usage = {"cpu": f"{next(nanocores)}n", "memory": "2048Ki"}
        if request.path.endswith("/nodes"):
            kind, item = "NodeMetricsList", {"metadata": {"name": "node-1"}, "usage": usage}
        else:
            metadata = {"name": "web", "namespace": "shop"}
            kind, item = "PodMetricsList", {"metadata": metadata, "containers": [{"name": "main", "usage": usage}]}
        listed = {"kind": kind, "apiVersion": "metrics.k8s.io/v1beta1", "metadata": {}, "items": [item]}
        return 200, {}, json.dumps(listed)

    return answer
