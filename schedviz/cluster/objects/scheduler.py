"""A scheduler's configuration that came with a dump."""

import re
from typing import Any

import msgspec

from schedviz.cluster.objects.meta import Metadata, Object

# An extender's TLS key, a metrics provider's token, a password in a URL.
_SECRET_FIELD = re.compile(r"tlsConfig|passw|secret|token|credential|api-?key|auth", re.IGNORECASE)
_URL_SECRETS = re.compile(r"(?<=://)[^/@\s]*@|(?<=\S)\?\S+=\S*")


class SchedulerConfigMap(Object):
    """However it came, it is kept as a ConfigMap that holds nothing else."""

    data: dict[str, str] = {}

    @classmethod
    def holding(cls, documents: list[dict[str, Any]], namespace: str, name: str) -> "SchedulerConfigMap":
        texts = (msgspec.json.encode(_without_secrets(each)).decode() for each in documents)
        data = {f"config-{number:03}.json": text for number, text in enumerate(texts, 1)}
        return cls(data, metadata=Metadata(name, namespace=namespace))


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_secrets(each) for key, each in value.items() if not _SECRET_FIELD.search(key)}
    if isinstance(value, list):
        return [_without_secrets(each) for each in value]
    return _URL_SECRETS.sub("", value) if isinstance(value, str) and "://" in value else value
