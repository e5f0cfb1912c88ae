"""Kubernetes releases, and where their scheduling differs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from schedviz.cluster.messages import InputError, Notice
from schedviz.cluster.objects.node import Node

_VERSION = re.compile(r"v?1\.([0-9]{1,3})(?![0-9])")
_REFERENCE = 34
_OLDEST, _NEWEST_RECORDED, _NEWEST = 32, 34, 36


@dataclass(frozen=True)
class Release:
    minor: int = _REFERENCE

    @classmethod
    def parse(cls, text: str) -> "Release":
        if not (found := _VERSION.match(text.strip())):
            raise InputError(f"{text[:40]!r} is not a Kubernetes version; write it like 1.{_REFERENCE}")
        return cls(int(found[1]))

    @classmethod
    def of_newest_kubelet(cls, nodes: Iterable[Node]) -> "Release":
        versions = {node.status.node_info.kubelet_version for node in nodes if node.status.node_info}
        return cls(max((int(found[1]) for found in map(_VERSION.match, versions) if found), default=_REFERENCE))

    def __str__(self) -> str:
        return f"1.{self.minor}"

    def notices(self) -> list[Notice]:
        if not _OLDEST <= self.minor <= _NEWEST:
            nearest = min(max(self.minor, _OLDEST), _NEWEST)
            text = f"Kubernetes {self} is not modelled, so every pod is scheduled by the rules of 1.{nearest}."
            return [Notice("unknown-release", text)]
        if self.minor > _NEWEST_RECORDED:
            text = (
                f"The rules of Kubernetes {self} come from upstream's source and were not checked against its binary."
            )
            return [Notice("release-from-source", text)]
        return []

    @property
    def counts_resized_containers(self) -> bool:
        return self.minor >= 33

    @property
    def balancing_skips_empty_requests(self) -> bool:
        return self.minor >= 33

    @property
    def has_pod_level_resources(self) -> bool:
        return self.minor >= 34

    @property
    def balancing_scores_the_change(self) -> bool:
        return self.minor >= 36
