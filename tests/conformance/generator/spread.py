"""Topology spread: a pod's own constraints, and the default ones that its Services and controller give it."""

from tests.conformance.generator.objects import (
    APPS,
    DELETED_AT,
    HOST,
    NAMESPACES,
    OLD_REGION,
    OLD_ZONE,
    RACK,
    REGION,
    SPREAD_MODES,
    ZONE,
    labels_of,
    make,
    owner_reference,
    requirement,
)


def spread(c):
    for node in c.some(c.nodes, 0.1):
        labels_of(node).pop(ZONE, None)
    for pod in c.some(c.running, 0.1):
        pod["metadata"]["deletionTimestamp"] = DELETED_AT
    for pod in c.some(c.pending, 0.9):
        pod["spec"]["topologySpreadConstraints"] = [_constraint(c, pod, key) for key in c.few([ZONE, HOST, RACK], 2)]


def default_spread(c):
    for node in c.some(c.nodes, 0.15):
        labels_of(node).pop(ZONE, None)
    for namespace in NAMESPACES:
        c.others += [_service(app, namespace, {"app": app}) for app in c.some(APPS, 0.3)]
    owners = {}
    for pod in c.some(c.pods, 0.7):
        kind = "StatefulSet" if labels_of(pod)["app"] == "db" else "ReplicaSet"
        _adopt(c, pod, kind, {"matchLabels": labels_of(pod)}, owners)
    c.others += owners.values()
    if c.maybe(0.3):
        _list_default_constraints(c)


def odd_owners(c):
    """ReplicationControllers, selectors with expressions, owners that give no selector, and overlapping Services."""
    for namespace in NAMESPACES:
        selectors = c.some([{"rev": "1"}, {"app": "web"}, {"app": "api", "rev": "2"}, {}], 0.25)
        c.others += [_service(f"service-{i}", namespace, selector) for i, selector in enumerate(selectors)]
    owners = {}
    for pod in c.some(c.pods, 0.85):
        labels = labels_of(pod)
        kind, selector = {
            "web": ("ReplicationController", labels),
            "api": ("ReplicationController", {"app": "api"}),
            "cache": ("ReplicaSet", {"matchExpressions": [requirement("app", "In", ["cache", "db"])]}),
            "db": ("DaemonSet", {"matchLabels": labels}),
        }[labels["app"]]
        _adopt(c, pod, kind, selector, owners)
        if c.maybe(0.15):
            pod["metadata"]["ownerReferences"][0] |= c.pick([{"controller": False}, {"name": "gone", "uid": "gone"}])
    for owner in owners.values():
        owner["metadata"]["uid"] = f"{owner['metadata']['namespace']}-{owner['metadata']['name']}"
    c.others += owners.values()
    if c.maybe(0.3):
        _list_default_constraints(c)


def odd_topology(c):
    """Empty label values, hostnames that are missing or shared, and one key used by two constraints."""
    for node in c.nodes:
        labels_of(node).update(c.pick([{}] * 6 + [{ZONE: ""}, {RACK: ""}, {HOST: "shared"}]))
        if c.maybe(0.1):
            del labels_of(node)[HOST]
    for pod in c.pending:
        constraints = pod["spec"].get("topologySpreadConstraints", [])
        if constraints and c.maybe(0.3):
            first = constraints[0]
            other_mode = next(mode for mode in SPREAD_MODES if mode != first["whenUnsatisfiable"])
            second = {"topologyKey": first["topologyKey"], "maxSkew": 1, "whenUnsatisfiable": other_mode}
            constraints.append(second | {"labelSelector": c.pod_selector(pod)})
        for constraint in c.some(constraints, 0.15):
            del constraint["labelSelector"]
            constraint.pop("matchLabelKeys", None)
        for constraint in c.some(constraints, 0.15):
            if "labelSelector" in constraint:
                constraint["matchLabelKeys"] = ["absent", "rev"]


def regions(c):
    """Region labels, and the labels that zones and regions had before `topology.kubernetes.io`."""
    for node in c.nodes:
        labels, region = labels_of(node), c.pick(["east", "west"])
        zone = labels.pop(ZONE, "zone-a")
        current, old = {ZONE: zone, REGION: region}, {OLD_ZONE: zone, OLD_REGION: region}
        disagreeing = current | {OLD_ZONE: c.zone()}
        labels |= c.pick([current] * 4 + [current | old, old, disagreeing, {ZONE: zone}, {REGION: region}, {}])


def _constraint(c, pod, key):
    constraint = {
        "topologyKey": key,
        "maxSkew": c.pick([1, 1, 2, 3]),
        "labelSelector": c.pod_selector(pod),
        "whenUnsatisfiable": c.pick(SPREAD_MODES),
    }
    extras = [("nodeAffinityPolicy", "Ignore"), ("nodeTaintsPolicy", "Honor"), ("matchLabelKeys", ["rev"])]
    min_domains = c.between(2, 5)
    if constraint["whenUnsatisfiable"] == "DoNotSchedule":
        extras.append(("minDomains", min_domains))
    return constraint | dict(c.some(extras, 0.25))


def _service(name, namespace, selector):
    return make("Service", name, namespace, spec={"selector": selector, "clusterIP": "None"})


def _adopt(c, pod, kind, selector, owners):
    namespace, name = pod["metadata"]["namespace"], "-".join(labels_of(pod).values())
    pod["metadata"]["ownerReferences"] = [owner_reference(kind, name, f"{namespace}-{name}")]
    template = {"metadata": {"labels": labels_of(pod)}, "spec": {"containers": [c.container("main")]}}
    replicas = {} if kind == "DaemonSet" else {"replicas": 0}
    owners[namespace, name] = make(kind, name, namespace, spec=replicas | {"selector": selector, "template": template})


def _list_default_constraints(c):
    constraints = [
        {"topologyKey": key, "maxSkew": c.pick([1, 2]), "whenUnsatisfiable": c.pick(SPREAD_MODES)}
        for key in c.some([ZONE, HOST], 0.7)
    ]
    c.configure("PodTopologySpread", defaultingType="List", defaultConstraints=constraints)
