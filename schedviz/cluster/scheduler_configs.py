"""Find a scheduler's configuration among documents: bare, in a ConfigMap, or in the simulator's export."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from schedviz.cluster.documents import errors_naming, is_json, plain_documents
from schedviz.cluster.kubectl_text import UNRENDERED
from schedviz.cluster.messages import InputError

API_GROUP = "kubescheduler.config.k8s.io"
API_VERSION = f"{API_GROUP}/v1"
KIND = "KubeSchedulerConfiguration"
LEGACY_KIND = "Policy"

_DECLARES_ITSELF = re.compile(rf"""(^|[{{,])[ \t]*["']?kind["']?\s*:\s*["']?({KIND}|{LEGACY_KIND})\b""", re.MULTILINE)
_POLICY_FIELDS = ("predicates", "priorities", "extenders", "hardPodAffinitySymmetricWeight")
_HELM_ACTION = re.compile(r"\{\{[^{}]{0,200}(\.(Values|Release|Chart|Capabilities)\b|\b(include|template) )")
_SECRET_FIELD = re.compile(r"keyData|passw|secret|token|credential|api-?key|authorization", re.IGNORECASE)
_SECRETS_IN_A_URL = re.compile(r"(?<=://)[^/@\s]*@|\?\S*")


class FoundConfig(NamedTuple):
    origin: str
    """Where in the file: `ConfigMap kube-system/scheduler`, or empty if it stands bare."""
    document: dict[str, Any]
    config_map: dict[str, Any] | None = None
    """The one that holds it, under `key`."""
    key: str = ""


def is_config(document: dict[str, Any]) -> bool:
    """Other projects have a kind named Policy too."""
    kind = document.get("kind")
    is_empty = document == {"apiVersion": "v1", "kind": kind}
    return kind == KIND or (kind == LEGACY_KIND and (is_empty or any(field in document for field in _POLICY_FIELDS)))


def configs_in(document: object) -> Iterator[FoundConfig]:
    """Those in a part of a dump, without their keys and tokens, so that they can be stored.

    Raises InputError if a ConfigMap holds one that is not valid YAML or JSON.
    """
    return (FoundConfig(each.origin, _without_secrets(each.document)) for each in _search(document))


def configs_in_text(data: bytes) -> Iterator[FoundConfig]:
    """Those in a configuration file, whole. Each is checked only once it is asked for."""
    documents = list(plain_documents(data))
    is_bare = any(isinstance(each, dict) and is_config(each) for each in documents)
    for document in _as_written(data, documents) if is_bare else documents:
        for found in _search(document):
            if _HELM_ACTION.search(json.dumps(found.document)):
                raise InputError(UNRENDERED)
            yield found


def _search(document: object) -> Iterator[FoundConfig]:
    if isinstance(document, list):
        for item in document:
            yield from _search(item)
    elif not isinstance(document, dict):
        return
    elif is_config(document):
        yield FoundConfig("", document)
    elif isinstance(exported := document.get("schedulerConfig"), dict):
        # It states no version. Its early releases wrote v1beta2, the last to have this field.
        version = f"{API_GROUP}/v1beta2" if "healthzBindAddress" in exported else API_VERSION
        yield FoundConfig("schedulerConfig", {"apiVersion": version} | exported | {"kind": KIND})
    elif document.get("kind") == "ConfigMap":
        yield from _in_config_map(document)
    elif document.get("kind") == "ConfigMapList" and isinstance(items := document.get("items"), list):
        yield from _search([{"kind": "ConfigMap"} | item for item in items if isinstance(item, dict)])
    else:
        yield from _search(document.get("items"))


def _in_config_map(config_map: dict[str, Any]) -> Iterator[FoundConfig]:
    metadata, data = config_map.get("metadata"), config_map.get("data")
    names = [metadata.get("namespace"), metadata.get("name")] if isinstance(metadata, dict) else []
    origin = f"ConfigMap {'/'.join(name for name in names if isinstance(name, str))}".strip()
    for key, text in data.items() if isinstance(data, dict) else ():
        if (
            isinstance(text, str)
            and (KIND in text or any(field in text for field in _POLICY_FIELDS))
            and _DECLARES_ITSELF.search(text)
        ):
            with errors_naming(f"{origin}, key {key}"):
                for each in configs_in_text(text.encode()):
                    yield FoundConfig(origin, each.document, config_map, key)


def _as_written(data: bytes, documents: list[object]) -> Iterator[object]:
    """The scheduler is stricter than kubectl: it refuses a repeated key, and an unknown one even if it is null."""
    if is_json(data):  # Like the scheduler's, these checks are for the first value.
        yield json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode(data.decode().lstrip())[0]
        yield from documents[1:]
        return
    from schedviz.cluster.strict_yaml import as_written, trees_of  # PyYAML is slow to import.

    for tree, document in zip(trees_of(data), documents, strict=False):
        yield as_written(tree, document) if isinstance(document, dict) and is_config(document) else document


def _without_repeats(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise InputError(f"`{key[:100]}` is given twice")
        mapping[key] = value
    return mapping


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _without_secrets(each)
            for key, each in value.items()
            if not (isinstance(each, str) and _SECRET_FIELD.search(key))
        }
    if isinstance(value, str) and "://" in value:
        return _SECRETS_IN_A_URL.sub("", value)
    return [_without_secrets(each) for each in value] if isinstance(value, list) else value
