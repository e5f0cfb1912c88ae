"""One way to write each configuration, so that two differ only where their contents do."""

from copy import deepcopy
from typing import Any

from schedviz.cluster.objects.pod import DEFAULT_SCHEDULER
from schedviz.engine.config.schema import Data

_FIRST_KEYS = ("apiVersion", "kind", "schedulerName", "name", "type")


def normalized(document: Data) -> Data:
    """`document` is v1. Keys are in a fixed order, what is empty is left out, and the implied profile is named."""
    document = deepcopy(document)
    document["profiles"] = document.get("profiles") or [{}]
    for profile in document["profiles"]:
        profile.setdefault("schedulerName", DEFAULT_SCHEDULER)
        points = {point: _filled(sides) for point, sides in profile.get("plugins", {}).items()}
        configs = sorted(map(_filled, profile.get("pluginConfig", [])), key=lambda each: each.get("name", ""))
        profile |= {"plugins": _filled(points), "pluginConfig": configs}
    profiles = sorted(map(_filled, document["profiles"]), key=lambda each: each["schedulerName"])
    ordered: Data = _ordered(_filled(document | {"profiles": profiles}))
    return ordered


def _filled(mapping: Data) -> Data:
    return {key: value for key, value in mapping.items() if value not in ({}, [], None)}


def _ordered(value: Any) -> Any:
    if isinstance(value, dict):
        keys = [key for key in _FIRST_KEYS if key in value] + sorted(value.keys() - set(_FIRST_KEYS))
        return {key: _ordered(value[key]) for key in keys}
    return [_ordered(each) for each in value] if isinstance(value, list) else value
