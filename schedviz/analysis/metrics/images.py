"""The images that a placement would make nodes pull."""

from functools import cache

import numpy as np

from schedviz.analysis.metrics.today import nodes_today
from schedviz.cluster.cluster import NOWHERE, Cluster
from schedviz.cluster.node_table import Ints
from schedviz.engine.plugins.image_locality import NodeImages, with_tag


def _as_pulled(image: str) -> str:
    """One name for `redis` and `docker.io/library/redis:latest`: a runtime finds it, though ImageLocality does not."""
    name, _, digest = image.removeprefix("docker.io/").removeprefix("library/").partition("@")
    return f"{with_tag(name).rpartition(':')[0]}@{digest}" if digest else with_tag(name)


class ImageNeeds:
    """Only images that some node lists have a known size. For `Cluster.derived`."""

    def __init__(self, cluster: Cluster) -> None:
        known, as_pulled = cluster.derived(NodeImages), cache(_as_pulled)
        sizes = {as_pulled(name): max(0, size) for name, size in reversed(known.sizes.items())}
        number_of = {name: number for number, name in enumerate(sizes)}
        self._sizes, self._n_nodes = np.array(list(sizes.values()), float), len(cluster.nodes)
        users, images = [], []
        for template in cluster.templates if sizes else ():
            names = [each.image for each in template.spec.init_containers + template.spec.containers]
            for name in names + [each.image.reference for each in template.spec.volumes if each.image]:
                if (number := number_of.get(as_pulled(name))) is not None:
                    users.append(template)
                    images.append(number)
        self._pods = cluster.pods_of(users)  # (n_needs,)
        self._images = np.repeat(np.array(images, np.int64), cluster.pod_counts(users))  # (n_needs,)
        needed = set(images)
        listed = [
            np.array(nodes, np.int64) + number * self._n_nodes
            for name, nodes in known.holders.items()
            if (number := number_of[as_pulled(name)]) in needed
        ]
        # A kubelet lists only its largest images, but it also has those of the pods that it runs.
        self._held = np.unique(np.concatenate([self._pairs(cluster.derived(nodes_today)), *listed]))

    def _pairs(self, node_of: Ints) -> Ints:
        """Each image and node that needs it, as one number."""
        nodes = node_of[self._pods]
        return np.unique((self._images * self._n_nodes + nodes)[nodes != NOWHERE])

    def bytes_to_pull(self, node_of: Ints) -> int:
        missing = np.setdiff1d(self._pairs(node_of), self._held, assume_unique=True)
        return int(self._sizes[missing // self._n_nodes].sum())
