"""Full clusters with priorities, disruption budgets and preemptions already under way."""

from tests.conformance.generator.objects import APPS, DELETED_AT, GPU, main_container, make, name_of, requirement

PRIORITIES = {"batch": -10, "normal": 100, "high": 1000, "polite": 2000}


def preemption(c):
    for name, value in PRIORITIES.items():
        c.add(make("PriorityClass", name, value=value, **({"preemptionPolicy": "Never"} if name == "polite" else {})))
    for node in c.nodes:
        node["status"]["allocatable"]["cpu"] = c.pick(["2", "3"])
    for i, pod in enumerate(c.running):
        pod["spec"]["priorityClassName"] = c.pick(["batch", "batch", "normal", "high"])
        pod["spec"]["nodeName"] = name_of(c.nodes[i % len(c.nodes)])
        main_container(pod)["resources"] = {"requests": {"cpu": c.pick(["700m", "1", "1400m"]), "memory": "1Gi"}}
    for pod in c.pending:
        pod["spec"]["priorityClassName"] = c.pick(["normal", "high", "high", "polite", "batch"])
        main_container(pod)["resources"] = {"requests": {"cpu": c.pick(["1", "1800m", "2500m", "4"]), "memory": "1Gi"}}
    for app in c.some(APPS, 0.4):
        _add_budget(c, app, {"matchLabels": {"app": app}}, c.pick([0, 0, 1]))


def small_preemptors(c):
    """Pending pods that would all fit on an empty node, so that more than room decides on their victims."""
    for pod in c.pending:
        pod["spec"]["priorityClassName"] = c.pick(["normal", "high", "high", "high", "system-cluster-critical"])
        main_container(pod)["resources"]["requests"]["cpu"] = c.pick(["200m", "700m", "1", "1800m"])


def scarce_devices(c):
    """Nodes that have run out of GPUs or of pods rather than of CPU."""
    for node in c.nodes:
        node["status"]["allocatable"] |= {"cpu": "8", "pods": c.pick(["2", "3", "110"]), GPU: c.pick("024")}
    for pod in c.some(c.pods, 0.6):
        main_container(pod)["resources"]["limits"] = {GPU: c.pick("1124")}


def few_candidates(c):
    """A large full cluster. The search for victims starts at random, but sees every node if under 100 have any."""
    candidates = {name_of(node) for node in c.few(c.nodes, 40)}
    for pod in c.running:
        main_container(pod)["resources"]["requests"]["cpu"] = "1400m"
        if pod["spec"]["nodeName"] not in candidates:
            pod["spec"]["priorityClassName"] = "system-node-critical"


def patient_pods(c):
    """Pods that may not preempt, and get the room that others' large victims leave over."""
    for node in c.nodes:
        node["status"]["allocatable"]["cpu"] = "3"
    for pod in c.running:
        main_container(pod)["resources"]["requests"]["cpu"] = "1400m"
    for pod in c.some(c.pending, 0.5):
        pod["spec"]["priorityClassName"] = "polite"


def odd_budgets(c):
    """Budgets that overlap, select everything or nothing, or have already counted a pod."""
    for pod in c.some(c.running, 0.7):
        pod["metadata"]["namespace"] = "default"
    for pod in c.some(c.running, 0.15):
        del pod["metadata"]["labels"]
    not_web = {"matchExpressions": [requirement("app", "NotIn", ["web"])]}
    for i, selector in enumerate(c.some([{}, None, not_web, {"matchLabels": {"rev": "1"}}], 0.6)):
        _add_budget(c, f"wide-{i}", selector, c.pick([0, 1, 2]))
    for budget in c.some(c.of_kind("PodDisruptionBudget"), 0.5):
        budget["status"]["disruptedPods"] = {name_of(pod): DELETED_AT for pod in c.some(c.running, 0.4)}


def nominations(c):
    """Pending pods that hold room on a node, where their victims may still be terminating."""
    for pod in c.some(c.pending, 0.4):
        node = c.pick([c.node_name()] * 12 + ["node-gone"])
        pod["status"] = {"phase": "Pending", "nominatedNodeName": node}
        neighbours = [other for other in c.running if other["spec"]["nodeName"] == node]
        for victim in c.some(neighbours, 0.4):
            victim["metadata"]["deletionTimestamp"] = DELETED_AT
            reason = c.pick(["PreemptionByScheduler"] * 3 + ["EvictionByEvictionAPI"])
            victim["status"]["conditions"] = [{"type": "DisruptionTarget", "status": "True", "reason": reason}]


def _add_budget(c, name, selector, allowed):
    spec = {"minAvailable": 1} | ({} if selector is None else {"selector": selector})
    c.add(make("PodDisruptionBudget", name, "default", status={"disruptionsAllowed": allowed}, spec=spec))
