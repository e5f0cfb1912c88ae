"""What ties a pod to some nodes and keeps it from others: taints and node affinity."""

from tests.conformance.generator.objects import (
    GPU,
    HARD,
    RACK,
    SOFT,
    ZONE,
    ZONES,
    affinity_of,
    labels_of,
    make,
    named_node_term,
    requirement,
)

TAINTS = [
    {"key": GPU, "value": "present", "effect": "NoSchedule"},
    {"key": "spot", "effect": "PreferNoSchedule"},
    {"key": "dedicated", "value": "ml", "effect": "NoExecute"},
    {"key": "old", "value": "yes", "effect": "PreferNoSchedule"},
]
TOLERATIONS = [
    *TAINTS,
    {"key": GPU, "operator": "Exists"},
    {"key": "dedicated", "value": "web"},
    {"key": "spot", "operator": "Exists", "effect": "NoSchedule"},
    {"operator": "Exists", "effect": "PreferNoSchedule"},
    {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"},
]
NOT_READY, UNREACHABLE = "node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"


def taints(c):
    for node in c.nodes:
        node["spec"]["taints"] = c.some(TAINTS, 0.3)
        if c.maybe(0.12):
            node["spec"]["unschedulable"] = True
    for pod in c.pending:
        pod["spec"]["tolerations"] = c.some(TOLERATIONS, 0.2) + c.some([{"operator": "Exists"}], 0.05)


def failing_nodes(c):
    """Admission lets a pod tolerate two NoExecute taints, unless it has a toleration of its own for that key."""
    for node in c.some(c.nodes, 0.7):
        effects = c.pick([["NoExecute"], ["NoExecute"], ["NoSchedule"], ["NoSchedule", "NoExecute"]])
        key = c.pick([NOT_READY, UNREACHABLE])
        node["spec"]["taints"] = [{"key": key, "effect": effect} for effect in effects]
        node["status"]["conditions"] = [{"type": "Ready", "status": "False" if key == NOT_READY else "Unknown"}]
    own = [
        {"key": NOT_READY, "operator": "Exists", "effect": "NoSchedule"},
        {"key": NOT_READY, "value": "other", "effect": "NoExecute"},
        {"key": UNREACHABLE, "value": "other"},
        {"key": UNREACHABLE, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 0},
        {"operator": "Exists", "effect": "NoSchedule"},
    ]
    for pod in c.pending:
        pod["spec"]["tolerations"] = c.some(own, 0.2)


def runtime_classes(c):
    """A RuntimeClass brings its own node selector and tolerations, which may clash with the pod's."""
    sandbox = {"key": "sandbox", "value": "true", "effect": "NoSchedule"}
    scheduling = {"nodeSelector": {"disk": "ssd"}, "tolerations": [sandbox]}
    overhead = {"podFixed": {"cpu": "750m", "memory": "1Gi"}}
    c.add(make("RuntimeClass", "kata", handler="kata", scheduling=scheduling, overhead=overhead))
    c.add(make("RuntimeClass", "gvisor", handler="runsc", scheduling={"tolerations": [{"operator": "Exists"}]}))
    for node in c.some(c.nodes, 0.4):
        node["spec"].setdefault("taints", []).append(sandbox)
    for pod in c.some(c.pending, 0.7):
        pod["spec"]["runtimeClassName"] = c.pick(["kata"] * 5 + ["gvisor"] * 3 + ["undefined"])
        pod["spec"] |= c.pick(
            [{}] * 4 + [{"nodeSelector": s} for s in ({"disk": "hdd"}, {"disk": "ssd"}, {RACK: "r1"})]
        )
        pod["spec"] |= c.pick([{}] * 12 + [{"overhead": overhead["podFixed"]}, {"overhead": {"cpu": "1"}}])


def node_affinity(c):
    for pod in c.some(c.pending, 0.8):
        affinity_of(pod)["nodeAffinity"] = _node_affinity(c)
    for pod in c.some(c.pending, 0.25):
        pod["spec"]["nodeSelector"] = c.pick([{"disk": "ssd"}, {ZONE: "zone-a"}, {"disk": "hdd", RACK: "r2"}])
    if c.maybe(0.2):
        c.configure("NodeAffinity", addedAffinity=_node_affinity(c))


def odd_node_terms(c):
    """Empty terms and values, labels that are no numbers, and names that clash or that no node has."""
    role = "node-role.kubernetes.io/worker"
    for node in c.nodes:
        labels_of(node).update(c.pick([{}, {role: ""}, {role: "true"}]))
        labels_of(node).update(c.pick([{}] * 3 + [{"generation": value} for value in ("007", "1.5", "new", "")]))

    def term():
        both = named_node_term(c.node_name())["matchFields"] + named_node_term(c.node_name())["matchFields"]
        return c.pick(
            [
                {},
                {"matchFields": both},
                named_node_term("node-gone"),
                named_node_term(c.node_name()),
                named_node_term(c.node_name()) | {"matchExpressions": [requirement("disk", "In", ["ssd"])]},
                {"matchExpressions": [requirement(role, c.pick(["In", "NotIn"]), [""])]},
                {"matchExpressions": [requirement("generation", c.pick(["Gt", "Lt"]), [c.pick(["6", "08"])])]},
            ]
        )

    for pod in c.pending:
        rules = {SOFT: [{"weight": c.between(1, 100), "preference": term()} for _ in range(c.between(0, 2))]}
        if c.maybe(0.7):
            rules[HARD] = {"nodeSelectorTerms": [term() for _ in range(c.between(1, 3))]}
        affinity_of(pod)["nodeAffinity"] = rules
        if c.maybe(0.2):
            pod["spec"]["nodeSelector"] = {role: ""}


def _node_affinity(c):
    rules = {SOFT: [{"weight": c.between(1, 100), "preference": _node_term(c)} for _ in range(c.between(1, 3))]}
    if c.maybe(0.5):
        rules[HARD] = {"nodeSelectorTerms": [_node_term(c) for _ in range(c.between(1, 2))]}
    return rules


def _node_term(c):
    if c.maybe(0.1):
        operator = c.pick(["In", "NotIn"])
        return named_node_term(c.node_name(), operator)
    tests = [
        requirement(ZONE, c.pick(["In", "NotIn"]), c.few(ZONES, 2)),
        requirement("disk", "In", ["ssd"]),
        requirement(RACK, "NotIn", ["r1"]),
        requirement(RACK, c.pick(["Exists", "DoesNotExist"])),
        requirement("generation", c.pick(["Gt", "Lt"]), [str(c.between(2, 10))]),
    ]
    return {"matchExpressions": c.few(tests, 2)}
