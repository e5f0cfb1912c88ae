"""The clusters that are measured, as lists of objects. The same arguments always give the same cluster."""

import random
from typing import Any

from tests.conformance.generator.objects import GPU, HARD, HOST, RACK, SOFT, ZONE, make

Object = dict[str, Any]

WORKLOADS = {
    "plain": "pods of 200 ReplicaSets with requests only, so default spreading applies",
    "spread": "a hard zone constraint and a soft host constraint on every pod",
    "affinity": "required host anti-affinity and preferred zone affinity on every pod",
    "fleet": "all of those mixed, with GPU pools, taints, node affinity and images",
    "unique": "no two pods alike and no owners: nothing to reuse between pods",
}
_APPS = 200
_FLEET_MIX = ["plain"] * 8 + ["spread"] * 4 + ["affinity"] * 3 + ["pool"] * 4 + ["gpu"]


def _image(app: int) -> str:
    return f"registry.example.com/app-{app}:1"


def _node(number: int, in_fleet: bool, rng: random.Random) -> Object:
    name, cores = f"node-{number:05}", rng.choice([32, 64, 96])
    room = {"cpu": str(cores), "memory": f"{cores * rng.choice([4, 8])}Gi", "pods": "110"}
    zone = number % 3
    labels = {HOST: name, ZONE: f"zone-{zone}", RACK: f"rack-{zone}-{number // 120}", "pool": f"pool-{number % 7}"}
    node: Object = make("Node", name, labels=labels, spec={}, status={"allocatable": room, "capacity": room})
    if in_fleet:
        held = rng.sample(range(_APPS), 10)
        node["status"]["images"] = [{"names": [_image(app)], "sizeBytes": (app + 1) * 9_000_000} for app in held]
        if number % 5 == 0:
            room[GPU], labels["nvidia.com/gpu.product"] = "8", rng.choice(["A100", "H100", "L4"])
            node["spec"]["taints"] = [{"key": GPU, "value": "present", "effect": "NoSchedule"}]
    return node


def _replica_set(app: int, style: str, rng: random.Random) -> Object:
    labels = {"app": f"app-{app}"}
    own, friend = {"matchLabels": labels}, {"matchLabels": {"app": f"app-{(app + 20) % _APPS}"}}
    wants = {"cpu": rng.choice(["100m", "250m", "500m", "1"]), "memory": rng.choice(["256Mi", "1Gi", "2Gi"])}
    resources: Object = {"requests": wants}
    spec: Object = {"containers": [{"name": "main", "image": _image(app), "resources": resources}]}
    match style:
        case "spread":
            spec["topologySpreadConstraints"] = [
                {"topologyKey": key, "maxSkew": 1, "whenUnsatisfiable": mode, "labelSelector": own}
                for key, mode in [(ZONE, "DoNotSchedule"), (HOST, "ScheduleAnyway")]
            ]
        case "affinity":
            spec["affinity"] = {
                "podAntiAffinity": {HARD: [{"topologyKey": HOST, "labelSelector": own}]},
                "podAffinity": {
                    SOFT: [{"weight": 50, "podAffinityTerm": {"topologyKey": ZONE, "labelSelector": friend}}]
                },
            }
        case "pool":
            pool = {"matchExpressions": [{"key": "pool", "operator": "In", "values": [f"pool-{app % 7}"]}]}
            spec["affinity"] = {"nodeAffinity": {SOFT: [{"weight": 80, "preference": pool}]}}
        case "gpu":
            resources["limits"], spec["tolerations"] = {GPU: "1"}, [{"key": GPU, "operator": "Exists"}]
    template = {"metadata": {"labels": labels}, "spec": spec}
    made: Object = make(
        "ReplicaSet", f"app-{app}", "default", spec={"replicas": 0, "selector": own, "template": template}
    )
    return made


def workload(name: str, nodes: int = 5000, running: int = 20_000, pending: int = 5000) -> list[Object]:
    """Every pending pod fits."""
    rng = random.Random(name)
    machines = [_node(number, name == "fleet", rng) for number in range(nodes)]
    styles = [rng.choice(_FLEET_MIX) if name == "fleet" else name for _ in range(_APPS)]
    owners = [_replica_set(app, style, rng) for app, style in enumerate(styles)]
    homes = {gpu: [m for m in machines if (GPU in m["status"]["allocatable"]) == gpu] for gpu in (False, True)}
    pods = []
    for number in range(running + pending):
        app = rng.randrange(_APPS)
        template = owners[app]["spec"]["template"]
        pod = make(
            "Pod", f"app-{app}-{number:06}", "default", template["metadata"]["labels"], spec=dict(template["spec"])
        )
        if name == "unique":
            _request(pod, cpu=f"{100 + number % 1900}m", memory=f"{200_000 + 7 * number}Ki")
        else:
            owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": f"app-{app}", "uid": f"uid-{app}"}
            pod["metadata"]["ownerReferences"] = [owner | {"controller": True}]
        if number < running:
            pod["spec"]["nodeName"] = rng.choice(homes[styles[app] == "gpu"])["metadata"]["name"]
        pods.append(pod)
    return machines + (owners if name != "unique" else []) + pods


def _request(pod: Object, **wants: str) -> None:
    pod["spec"]["containers"] = [pod["spec"]["containers"][0] | {"resources": {"requests": wants}}]


def with_a_misfit(objects: list[Object]) -> list[Object]:
    """Adds `default/misfit`, the last in the queue, which asks for more CPU than any node has free."""
    container = {"name": "main", "image": _image(0), "resources": {"requests": {"cpu": "96", "memory": "1Gi"}}}
    return [*objects, make("Pod", "misfit", "default", spec={"containers": [container]})]


def full_cluster(pods_per_node: int, pending: int, *, preempting: bool) -> list[Object]:
    """`plain`, with every node's CPU taken. The pending pods fit nowhere, unless they may preempt."""
    nodes = 5000
    objects = workload("plain", nodes, nodes * pods_per_node, pending)
    machines, pods = objects[:nodes], objects[nodes + _APPS :]
    for number, pod in enumerate(pods):
        if "nodeName" in pod["spec"]:
            home = machines[number % nodes]
            pod["spec"]["nodeName"] = home["metadata"]["name"]
            pod["status"] = {"phase": "Running", "startTime": f"2026-01-01T00:{number // 60 % 60:02}:{number % 60:02}Z"}
            _request(pod, cpu=f"{int(home['status']['allocatable']['cpu']) * 1000 // pods_per_node}m", memory="1Gi")
        elif preempting:
            pod["spec"]["priorityClassName"] = "urgent"
            _request(pod, cpu="24", memory="1Gi")
    return [make("PriorityClass", "urgent", value=1000), *objects]
