"""Images that nodes already hold."""

from tests.conformance.generator.objects import all_containers, main_container

SIZES = {
    "nginx:latest": 70_000_000,
    "docker.io/library/redis:7": 45_000_000,
    "registry.example.com:5000/api:latest": 410_000_000,
    "registry.example.com/train:2.1": 7_300_000_000,
    "registry.example.com/web:1.4": 950_000_000,
}
BY_DIGEST = "registry.example.com/web@sha256:" + "ab" * 32


def images(c):
    for node in c.nodes:
        node["status"]["images"] = [{"names": [name], "sizeBytes": SIZES[name]} for name in c.some(list(SIZES), 0.45)]
    for pod in c.pending:
        pod["spec"]["containers"] += c.some([c.container("helper")], 0.3)
        if c.maybe(0.3):
            pod["spec"].setdefault("initContainers", []).append(c.container("fetch"))
        for container in all_containers(pod):
            container["image"] = c.pick([*SIZES, "nginx", "redis:7", "registry.example.com:5000/api"])
        pod["spec"].pop("resources", None)


def odd_images(c):
    """Digests, one tag with different sizes on different nodes, and images mounted as volumes."""
    for node in c.nodes:
        for image in node["status"]["images"]:
            if image["names"] == ["registry.example.com/web:1.4"] and c.maybe(0.7):
                image["names"].insert(0, BY_DIGEST)
            if c.maybe(0.3):
                image["sizeBytes"] += c.between(1, 300) * 1_000_000
    for pod in c.some(c.pending, 0.3):
        main_container(pod)["image"] = c.pick([BY_DIGEST, BY_DIGEST.replace("@", ":1.4@")])
    for pod in c.some(c.pending, 0.4):
        pod["spec"]["volumes"] = [{"name": "model", "image": {"reference": c.pick(list(SIZES))}}]
