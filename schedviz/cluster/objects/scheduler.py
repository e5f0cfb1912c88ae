"""A scheduler's configuration that came with a dump."""

from typing import Any

import msgspec

from schedviz.cluster.objects.meta import Metadata, Object


class SchedulerConfigMap(Object):
    """However it came, it is kept as a ConfigMap that holds nothing else."""

    data: dict[str, str] = {}

    @classmethod
    def holding(cls, documents: list[dict[str, Any]], namespace: str, name: str) -> "SchedulerConfigMap":
        texts = (msgspec.json.encode(each).decode() for each in documents)
        data = {f"config-{number:03}.json": text for number, text in enumerate(texts, 1)}
        return cls(data, metadata=Metadata(name, namespace=namespace))
