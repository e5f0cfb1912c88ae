"""Requests in all their forms, and the ways to score them."""

from tests.conformance.generator.objects import GPU, main_container, make

FPGA, NIC = "example.com/fpga", "example.com/nic"
SIDECAR = {"restartPolicy": "Always"}


def resources(c):
    overhead = {"podFixed": {"cpu": "250m", "memory": "120Mi"}}
    c.add(make("RuntimeClass", "sandbox", handler="sandbox", overhead=overhead))
    for node in c.nodes:
        room = node["status"]["allocatable"]
        room |= {"ephemeral-storage": c.pick(["20Gi", "95491281146"]), "pods": c.pick(["3", "29", "110"])}
        if c.maybe(0.5):
            room[GPU] = c.pick("1248")
        if c.maybe(0.3):
            room["hugepages-2Mi"] = "512Mi"
    for pod in c.pods:
        _vary_requests(c, pod)
    for pod in c.some(c.running, 0.1):
        pod["status"]["phase"] = c.pick(["Succeeded", "Failed"])
    names = ["cpu", "memory", *c.some([GPU, "ephemeral-storage"], 0.5)]
    strategy = _scoring_strategy(c, names)
    if c.maybe(0.8):
        ignored = {"ignoredResources": [GPU]} if c.maybe(0.1) else {}
        c.configure("NodeResourcesFit", scoringStrategy=strategy, **ignored)
    if c.maybe(0.4):
        _balance(c, names)


def extended_resources(c):
    """Devices of several vendors, some of them ignored, and nodes that offer none or are overcommitted."""
    devices = [GPU, FPGA, NIC]
    for node in c.nodes:
        room = node["status"]["allocatable"]
        room |= {device: c.pick("0124") for device in c.some(devices, 0.6)}
        room |= dict(c.some([("hugepages-1Gi", "4Gi"), ("ephemeral-storage", "30Gi")], 0.5))
        room |= c.pick([{}] * 8 + [{"cpu": "500m"}, {"memory": "1Gi"}, {"cpu": "0"}, {"memory": "12Ti"}])
        if c.maybe(0.1):
            del node["status"]["allocatable"]  # the API server copies the capacity
    for pod in c.pods:
        asked = main_container(pod)["resources"]
        asked["limits"] = {device: c.pick("0112") for device in c.some(devices, 0.3)}
        asked["limits"] |= dict(c.some([("hugepages-1Gi", "2Gi"), ("ephemeral-storage", "11Gi")], 0.15))
        if "hugepages-1Gi" not in asked["limits"] and c.maybe(0.25):
            asked["requests"] = c.pick([{}, {"memory": "1Gi"}, {"cpu": "0"}])
    names = c.few(["cpu", "memory", "hugepages-1Gi", "ephemeral-storage", "pods", *devices], 4)
    ignored = c.pick([{}, {"ignoredResources": [FPGA, "cpu", "hugepages-1Gi"]}])
    ignored |= c.pick(
        [{}, {"ignoredResourceGroups": ["example.com"]}, {"ignoredResourceGroups": ["nvidia.com", "com"]}]
    )
    c.configure("NodeResourcesFit", scoringStrategy=_scoring_strategy(c, names), **ignored)
    if c.maybe(0.6):
        _balance(c, c.few(["cpu", "memory", "hugepages-1Gi", "ephemeral-storage", *devices], 4))


def pod_level_resources(c):
    """Pod-level requests and limits; a missing request is filled in from the containers, else from the limit."""
    c.add(make("RuntimeClass", "sandbox", handler="sandbox", overhead={"podFixed": {"cpu": "250m", "memory": "120Mi"}}))
    for pod in c.some(c.pods, 0.8):
        spec, main = pod["spec"], main_container(pod)
        requests = main["resources"]["requests"]
        main["resources"] = c.pick([{}, {}, {"requests": requests}, {"requests": {"cpu": requests["cpu"]}}])
        spec["containers"] += c.some([{"name": "log", "image": "log:1"}], 0.3)
        if c.maybe(0.25):
            helper = {"name": "init", "image": "init:1", "resources": {"requests": {"cpu": "400m"}}}
            spec["initContainers"] = [helper | c.pick([{}, SIDECAR])]
        low, high = [("cpu", "2"), ("memory", "4Gi")], [("cpu", "3"), ("memory", "6Gi")]
        asked = {"requests": dict(c.some(low, 0.4)), "limits": dict(c.some(high, 0.6))}
        spec["resources"] = {side: amounts for side, amounts in asked.items() if amounts}
        if c.maybe(0.15):
            spec["runtimeClassName"] = "sandbox"
    if c.maybe(0.5):
        c.configure("NodeResourcesFit", scoringStrategy=_scoring_strategy(c, ["cpu", "memory"]))


def resizes(c):
    """Running pods whose containers hold something other than their spec asks for."""
    for pod in c.some(c.running, 0.8):
        spec, status = pod["spec"], pod["status"]
        spec["containers"] += c.some([c.container("proxy")], 0.3)
        spec["initContainers"] = [c.container("init") | c.pick([{}, SIDECAR]) for _ in range(c.pick([0, 0, 1]))]
        for containers, field in (("containers", "containerStatuses"), ("initContainers", "initContainerStatuses")):
            status[field] = [_container_status(c, container) for container in c.some(spec[containers], 0.9)]
        waiting = {"type": "PodResizePending", "status": "True"}
        status["conditions"] = c.pick(
            [
                [],
                [{"type": "PodResizeInProgress", "status": "True"}],
                [waiting | {"reason": "Deferred"}],
                [waiting | {"reason": "Infeasible"}],
            ]
        )


def _container_status(c, container):
    def amounts():
        other = c.container("other")["resources"]["requests"]
        return c.pick([container["resources"]["requests"], other, other, {"cpu": "2500m"}])

    status = {"name": container["name"], "image": container["image"], "imageID": "", "ready": True, "restartCount": 0}
    if c.maybe(0.85):
        status["resources"] = c.pick([{"requests": amounts()}] * 6 + [{}])
    if c.maybe(0.7):
        status["allocatedResources"] = amounts()
    return status


def _vary_requests(c, pod):
    spec, main = pod["spec"], main_container(pod)
    usual = main["resources"]["requests"]
    main["resources"] = c.pick(
        [{"requests": usual}] * 3
        + [
            {},
            {"limits": usual},
            {"requests": {"cpu": usual["cpu"]}},
            {"requests": {"cpu": "0", "memory": "0"}},
            {"requests": {"cpu": "6", "memory": "24Gi"}},
            {"requests": {"cpu": "0.0005", "memory": "1288490188800m"}},
            {"requests": usual | {"ephemeral-storage": "12Gi"}},
            {"requests": usual, "limits": {"hugepages-2Mi": "256Mi"}},
            {"requests": usual, "limits": {GPU: c.pick([1, 2, 4])}},
            {"limits": usual | {GPU: "1"}},
        ]
    )
    spec["containers"] += c.some([c.container("proxy"), {"name": "log", "image": "log:1"}], 0.2)
    if c.maybe(0.35):
        count = c.between(1, 3)
        spec["initContainers"] = [c.container(f"init-{i}") | (SIDECAR if c.maybe(0.5) else {}) for i in range(count)]
    elif c.maybe(0.1) and len(spec["containers"]) == 1 and main["resources"] in ({}, {"requests": usual}):
        spec["resources"] = {"requests": {"cpu": "2", "memory": "4Gi"}}
    if c.maybe(0.1):
        spec["runtimeClassName"] = "sandbox"


def _scoring_strategy(c, names):
    strategy = {
        "type": c.pick(["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"]),
        "resources": [{"name": name, "weight": c.between(1, 5)} for name in names],
    }
    if strategy["type"] == "RequestedToCapacityRatio":
        points = sorted(c.rng.sample(range(0, 101, 10), c.between(2, 4)))
        shape = [{"utilization": point, "score": c.between(0, 10)} for point in points]
        strategy["requestedToCapacityRatio"] = {"shape": shape}
    return strategy


def _balance(c, names):
    c.configure("NodeResourcesBalancedAllocation", resources=[{"name": name, "weight": 1} for name in names])
