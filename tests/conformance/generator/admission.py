"""What the API server adds to a new pod, and what makes it refuse one.

The server walks Go maps, so it names several faults in any order. Hence a pod here meets one LimitRange, one quota,
and one resource under each kind of bound.
"""

from tests.conformance.generator import storage
from tests.conformance.generator.objects import GPU, HOST, SOFT, affinity_of, all_containers, main_container, make

QUOTA_AMOUNTS = {
    "cpu": ["2", "4500m"],
    "memory": ["6Gi", "8G"],
    "requests.cpu": ["3"],
    "limits.cpu": ["4", "9"],
    "limits.memory": ["10Gi"],
    "pods": ["2", "4"],
}
UNSCOPED_AMOUNTS = {
    f"requests.{GPU}": ["0", "2"],
    "count/pods": ["3", "5"],
    "requests.ephemeral-storage": ["5Gi"],
    "limits.ephemeral-storage": ["7Gi"],
    "requests.hugepages-2Mi": ["100Mi"],
    "services": ["0"],
}


def admission(c):
    limit = c.pick(
        [
            {"default": {"cpu": "2", "memory": "4Gi"}, "defaultRequest": {"cpu": "300m", "memory": "600Mi"}},
            {"default": {"cpu": "1", "memory": "3Gi"}},
            {"max": {"cpu": "1200m"}, "min": {"memory": "256Mi"}},
        ]
    )
    c.add(make("LimitRange", "defaults", "default", spec={"limits": [{"type": "Container", **limit}]}))
    _add_priority_classes(c)
    _add_quota(c, "budget", {"requests.cpu": c.pick(["1", "3"]), "requests.memory": "6Gi", "pods": c.pick(["2", "9"])})
    _move(c.running, "shop")
    for pod in c.pending:
        spec, main = pod["spec"], main_container(pod)
        pod["metadata"]["namespace"] = c.pick(["default", "ml"])
        main["resources"] = c.pick([main["resources"]] * 2 + [{}, {"limits": main["resources"]["requests"]}])
        spec |= c.pick([{}] * 6 + [{"priorityClassName": "urgent"}, {"priorityClassName": "undefined"}])
        if pod["metadata"]["namespace"] == "default" and c.maybe(0.15):
            spec["schedulingGates"] = [{"name": "example.com/approval"}]
    _put_urgent_first(c)


def quotas(c):
    """Quotas on limits, devices and counts, alone or split by a scope."""
    _add_priority_classes(c)
    c.add(make("RuntimeClass", "sandbox", handler="sandbox", overhead={"podFixed": {"cpu": "250m", "memory": "120Mi"}}))
    for node in c.nodes:
        node["status"]["allocatable"] |= {GPU: "4", "ephemeral-storage": "50Gi", "hugepages-2Mi": "1Gi"}
    for i, scope in enumerate(_disjoint_scopes(c)):
        amounts = QUOTA_AMOUNTS | ({} if scope else UNSCOPED_AMOUNTS)
        names = ["pods"] if scope.get("scopes") == ["BestEffort"] else c.few(list(amounts), 4)
        quota = _add_quota(c, f"budget-{i}", {name: c.pick(amounts[name]) for name in names}, **scope)
        if c.maybe(0.3):
            quota["status"]["used"] |= {name: "1" for name in names if name.endswith(("cpu", "pods"))}
    _move(c.running, "shop")
    _move(c.pending, "ml")
    for pod in c.pending:
        _vary_limits(c, pod, [{GPU: "1"}, {"ephemeral-storage": "3Gi"}, {"hugepages-2Mi": "64Mi"}])
        extras = {
            "priorityClassName": "urgent",
            "activeDeadlineSeconds": 600,
            "runtimeClassName": "sandbox",
        }
        pod["spec"] |= dict(c.some(list(extras.items()), 0.3))
        pod["spec"] |= c.pick(
            [{}] * 12 + [{"schedulingGates": [{"name": "example.com/a"}]}, {"schedulerName": "other"}]
        )
        if c.maybe(0.3):
            term = {"topologyKey": HOST, "labelSelector": c.pod_selector(pod)}
            term |= c.pick([{"namespaces": ["shop"]}, {"namespaceSelector": {}}, {}])
            affinity_of(pod)["podAntiAffinity"] = {SOFT: [{"weight": 10, "podAffinityTerm": term}]}
    _put_urgent_first(c)


def limit_ranges(c):
    """Bounds on whole pods, and on the ratio of limit to request."""
    container_bounds = [
        {"maxLimitRequestRatio": {"cpu": c.pick(["2", "2500m", "8"])}},
        {"maxLimitRequestRatio": {"memory": "4"}, "default": {"memory": "4Gi"}, "defaultRequest": {"memory": "1Gi"}},
        {"min": {"cpu": "200m"}, "max": {"memory": "3500Mi"}},
        {"defaultRequest": {"cpu": "150m", "ephemeral-storage": "1Gi"}},
    ]
    pod_bounds = [
        ("max", c.pick([{"cpu": "3"}, {"memory": "7Gi"}])),
        ("min", c.pick([{"cpu": "400m"}, {"memory": "1Gi"}])),
        ("maxLimitRequestRatio", {"cpu": "4"}),
    ]
    limits = [{"type": "Container", **c.pick(container_bounds)}, {"type": "Pod", **dict(c.few(pod_bounds, 2))}]
    c.add(make("LimitRange", "bounds", "ml", spec={"limits": c.few(limits, 2)}))
    for node in c.some(c.nodes, 0.7):
        node["status"]["allocatable"]["ephemeral-storage"] = "3Gi"
    _move(c.running, "shop")
    _move(c.pending, "ml")
    for pod in c.pending:
        _vary_limits(c, pod, [])


def storage_quotas(c):
    """Claims that a quota or a LimitRange refuses, which their pods then miss."""
    storage.add_usual_classes(c)
    amounts = {
        "requests.storage": "60Gi",
        "persistentvolumeclaims": "7",
        "count/persistentvolumeclaims": "6",
        "zonal.storageclass.storage.k8s.io/requests.storage": "45G",
        "zonal.storageclass.storage.k8s.io/persistentvolumeclaims": "4",
    }
    _add_quota(c, "disks", dict(c.few(list(amounts.items()), 3)))
    bounds = dict(c.few([("min", {"storage": "2Gi"}), ("max", {"storage": "20Gi"})], 2))
    if c.maybe(0.5):
        c.add(make("LimitRange", "disks", "ml", spec={"limits": [{"type": "PersistentVolumeClaim", **bounds}]}))
    _move(c.running, "shop")
    _move(c.pending, "ml")
    for pod in c.pending:
        storage.add_claim(c, pod, c.pick(["zonal"] * 4 + ["local"]), c.pick(["1Gi", "8Gi", "15G", "40Gi"]))


def pod_level_bounds(c):
    """Pod-level resources, large enough for any containers here, where quotas and LimitRanges apply."""
    for pod in c.some(c.pending, 0.6):
        if not any("hugepages-2Mi" in each["resources"].get("limits", {}) for each in all_containers(pod)):
            limits = dict(c.few([("cpu", "7"), ("memory", "13Gi")], 2))
            requests = dict(c.some([("cpu", "6500m"), ("memory", "12Gi")], 0.3))
            pod["spec"]["resources"] = {"limits": limits} | ({"requests": requests} if requests else {})


def _vary_limits(c, pod, extra_limits):
    pod["spec"]["containers"] += c.some([c.container("proxy")], 0.25)
    if c.maybe(0.25):
        pod["spec"]["initContainers"] = [c.container("init") | c.pick([{}, {"restartPolicy": "Always"}])]
    for container in all_containers(pod):
        requests = container["resources"]["requests"]
        limits = {"cpu": c.pick(["1500m", "2"]), "memory": c.pick(["3Gi", "4e9"])}
        both = {"requests": requests, "limits": limits | c.pick([{}, {}, *extra_limits])}
        container["resources"] = c.pick([both] * 5 + [{"requests": requests}, {"limits": requests}, {}])


def _disjoint_scopes(c):
    def selecting(scope, operator, values=()):
        test = {"scopeName": scope, "operator": operator, "values": list(values)}
        return {"scopeSelector": {"matchExpressions": [test]}}

    return c.pick(
        [[{}]] * 4
        + [
            [{"scopes": ["BestEffort"]}, {"scopes": ["NotBestEffort"]}],
            [{"scopes": ["Terminating"]}, {"scopes": ["NotTerminating", "NotBestEffort"]}],
            [selecting("PriorityClass", "In", ["urgent"]), selecting("PriorityClass", "NotIn", ["urgent"])],
            [selecting("PriorityClass", "In", ["standard"])],
            [selecting("PriorityClass", "Exists"), selecting("PriorityClass", "DoesNotExist")],
            [selecting("CrossNamespacePodAffinity", "Exists")],
        ]
    )


def _add_priority_classes(c):
    c.add(make("PriorityClass", "standard", value=10, globalDefault=True))
    c.add(make("PriorityClass", "urgent", value=500, preemptionPolicy="Never"))


def _add_quota(c, name, hard, **scope):
    status = {"hard": hard, "used": dict.fromkeys(hard, "0")}
    return c.add(make("ResourceQuota", name, "ml", spec={"hard": hard, **scope}, status=status))


def _move(pods, namespace):
    for pod in pods:
        pod["metadata"]["namespace"] = namespace


def _put_urgent_first(c):
    """Quota goes in file order and the recorder in queue order, so the two must be the same."""
    c.pending.sort(key=lambda pod: pod["spec"].get("priorityClassName") != "urgent")
