"""One of each object, however often the input has it."""

from collections import Counter
from collections.abc import Iterator

from schedviz.cluster import limits
from schedviz.cluster.messages import InputError
from schedviz.cluster.objects.meta import Object

_LIMITED = {"Node": limits.NODES, "Pod": limits.PODS}


class KeptObjects:
    def __init__(self) -> None:
        self._objects: dict[tuple[str, str, str, bool], Object] = {}
        self._counts: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._objects)

    def __iter__(self) -> Iterator[Object]:
        return iter(self._objects.values())

    def add(self, each: Object, kind: str, version: str) -> None:
        metadata = each.metadata
        each.kind, each.api_version = kind, version or f"{each.GROUP}/v1".lstrip("/")
        metadata.namespace = (metadata.namespace or "default") if each.NAMESPACED else ""
        if not metadata.name:
            if not metadata.generate_name:
                raise InputError(f"a {kind} has no `metadata.name`")
            metadata.name = f"{metadata.generate_name}{len(self)}"
        # A workload's manifest is kept beside the cluster's copy, whose pods it replaces.
        identity = (kind, metadata.namespace, metadata.name, each.GROUP in ("apps", "batch") and each.is_manifest)
        if (earlier := self._objects.get(identity)) is not None:
            each = max(each, earlier, key=_precedence)
        elif kind in _LIMITED:
            self._counts[kind] += 1
            _LIMITED[kind].check(self._counts[kind])
        self._objects[identity] = each


def _precedence(each: Object) -> tuple[bool, int, str]:
    """A manifest beats the cluster's copy, and a later resourceVersion an earlier one.

    Not so for storage: applying a claim's manifest again leaves it bound, and a volume's leaves it taken.
    """
    version = each.metadata.resource_version
    return each.is_manifest != each.kind.startswith("PersistentVolume"), len(version), version
