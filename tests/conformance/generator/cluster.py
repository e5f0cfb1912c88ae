"""A plain random cluster, to which each feature of a family adds its own."""

from tests.conformance.generator.objects import (
    APPS,
    HOST,
    NAMESPACES,
    RACK,
    ZONE,
    labels_of,
    make,
    name_of,
    requirement,
)


class Cluster:
    def __init__(self, rng, nodes, pending, running_per_node=(1, 2)):
        self.rng, self.pick, self.between = rng, rng.choice, rng.randint
        self.nodes = [self._node(i) for i in range(nodes)]
        running = self.between(*(int(share * nodes) for share in running_per_node))
        self.running = [self._pod(f"run-{i:02}") for i in range(running)]
        self.pending = [self._pod(f"new-{i:02}") for i in range(pending)]
        for i, pod in enumerate(self.running):
            pod["spec"]["nodeName"] = self.node_name()
            # No two start together: the start time is preemption's last way to choose.
            pod["status"] = {"phase": "Running", "startTime": f"2026-01-01T{i // 60:02}:{i % 60:02}:00Z"}
        self.others = [
            make("Namespace", "shop", labels={"tier": "prod"}),
            make("Namespace", "ml", labels={"tier": "batch"}),
        ]
        self.config = {"profiles": [{"schedulerName": "default-scheduler"}]}

    @property
    def pods(self):
        return self.running + self.pending

    def add(self, obj):
        self.others.append(obj)
        return obj

    def of_kind(self, kind):
        return [obj for obj in self.others if obj["kind"] == kind]

    def configure(self, plugin, **args):
        self.config["profiles"][0].setdefault("pluginConfig", []).append({"name": plugin, "args": args})

    def maybe(self, chance):
        return self.rng.random() < chance

    def some(self, items, chance):
        return [item for item in items if self.maybe(chance)]

    def few(self, items, most):
        return self.rng.sample(items, self.between(1, most))

    def node_name(self):
        return name_of(self.pick(self.nodes))

    def zone(self):
        return f"zone-{self.pick('abc')}"

    def container(self, name):
        requests = {
            "cpu": self.pick(["100m", "250m", "0.5", "1", "1500m"]),
            "memory": self.pick(["128Mi", "500M", "1Gi", "1.5Gi", "3e9"]),
        }
        return {"name": name, "image": "registry.example.com/app:1", "resources": {"requests": requests}}

    def pod_selector(self, pod):
        app = labels_of(pod)["app"] if self.maybe(0.5) else self.pick(APPS)
        if self.maybe(0.7):
            return {"matchLabels": {"app": app}}
        tests = [requirement("app", "Exists")]
        tests += [requirement("app", operator, sorted({app, self.pick(APPS)})) for operator in ("In", "NotIn")]
        return self.pick([{}] + [{"matchExpressions": [test]} for test in tests])

    def _node(self, i):
        name = f"node-{i:03}"
        room = {
            "cpu": self.pick(["3920m", "4", "7910m", "16"]),
            "pods": "110",
            "memory": self.pick(["8Gi", "15031748Ki", "32G", "64Gi"]),
        }
        labels = {HOST: name, ZONE: self.zone(), "disk": self.pick(["ssd", "hdd"])}
        if self.maybe(0.7):
            labels |= {RACK: f"r{self.between(1, 4)}", "generation": str(self.between(1, 12))}
        return make("Node", name, labels=labels, spec={}, status={"allocatable": room, "capacity": room})

    def _pod(self, name):
        namespace = self.pick(NAMESPACES + ["default"] * 3)
        labels = {"app": self.pick(APPS), "rev": self.pick("12")}
        return make("Pod", name, namespace, labels, spec={"containers": [self.container("main")]})
