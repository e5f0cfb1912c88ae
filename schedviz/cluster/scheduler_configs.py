"""Find a scheduler's configuration among documents: bare, in a ConfigMap, or in the simulator's export."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from schedviz.cluster.documents import errors_naming, plain_documents

KIND = "KubeSchedulerConfiguration"
LEGACY_KIND = "Policy"

_DECLARES_ITSELF = re.compile(rf"""(^|[{{,])\s*["']?kind["']?\s*:\s*["']?({KIND}|{LEGACY_KIND})\b""", re.MULTILINE)
_POLICY_FIELDS = ("predicates", "priorities", "extenders")


class FoundConfig(NamedTuple):
    origin: str
    """Where in the file: `ConfigMap kube-system/scheduler`, or empty if it stands bare."""
    document: dict[str, Any]


def is_config(document: dict[str, Any]) -> bool:
    """Other projects have a kind named Policy too."""
    kind = document.get("kind")
    return kind == KIND or (kind == LEGACY_KIND and any(field in document for field in _POLICY_FIELDS))


def configs_in(document: object) -> Iterator[FoundConfig]:
    """Raises InputError if a ConfigMap holds one that is not valid YAML or JSON."""
    if isinstance(document, list):
        for item in document:
            yield from configs_in(item)
    elif not isinstance(document, dict):
        return
    elif is_config(document):
        yield FoundConfig("", document)
    elif isinstance(exported := document.get("schedulerConfig"), dict):
        yield FoundConfig("schedulerConfig", {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": KIND} | exported)
    elif document.get("kind") == "ConfigMap":
        yield from _in_config_map(document)
    else:
        yield from configs_in(document.get("items"))


def _in_config_map(config_map: dict[str, Any]) -> Iterator[FoundConfig]:
    metadata, data = config_map.get("metadata"), config_map.get("data")
    names = [metadata.get("namespace"), metadata.get("name")] if isinstance(metadata, dict) else []
    origin = f"ConfigMap {'/'.join(str(name) for name in names if name)}".strip()
    for key, text in data.items() if isinstance(data, dict) else ():
        if (
            isinstance(text, str)
            and _DECLARES_ITSELF.search(text)
            and (KIND in text or any(f in text for f in _POLICY_FIELDS))
        ):
            with errors_naming(f"{origin}, key {key}"):
                documents = list(plain_documents(text.encode()))
            yield from (FoundConfig(origin, each) for each in documents if isinstance(each, dict) and is_config(each))
