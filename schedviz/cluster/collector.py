"""Turn documents into typed objects, and keep one of each."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from schedviz.cluster import limits
from schedviz.cluster.documents import errors_naming, without_nulls
from schedviz.cluster.messages import InputError, Notice
from schedviz.cluster.objects.meta import Object
from schedviz.cluster.objects.scheduler import SchedulerConfigMap
from schedviz.cluster.quantity import Quantity, parse_quantity
from schedviz.cluster.scheduler_configs import KIND, LEGACY_KIND, configs_in
from schedviz.cluster.snapshot import KINDS
from schedviz.cluster.unlabelled import kind_from_shape, kind_named

Progress = Callable[[int, int], None]
"""Told now and then how much is done, and of how much."""

_REPORT_EVERY = 2000
_MAY_HOLD_A_CONFIG = re.compile(f"{KIND}|{LEGACY_KIND}".encode())
_CONFIG_CARRIERS = ("ConfigMap", KIND, LEGACY_KIND)
_LIMITED = {"Node": limits.NODES, "Pod": limits.PODS}
_OLD_GROUPS = {"apps": "extensions"}


class NotObjects(InputError):
    def __init__(self, finding: str = "this holds no Kubernetes objects") -> None:
        super().__init__(f"{finding}; give the output of `kubectl get ... -o json` or `-o yaml`, or a manifest")


class Context(NamedTuple):
    """What an object is if it does not say."""

    kind: str = ""
    api_version: str = ""
    likely_kind: str = ""
    """Going by its file's path."""

    def of_items(self, kind: str, api_version: str) -> "Context":
        return Context(item_kind, api_version) if (item_kind := kind.removesuffix("List")) else self


class _Envelope(Struct, rename="camel", gc=False):
    """Just enough of a JSON value to tell what it is. A list's items stay unparsed."""

    api_version: str = ""
    kind: str = ""
    items: list[Raw] | UnsetType | None = UNSET


def _quantity(_type: type, written: object) -> Quantity:
    if isinstance(written, dict | list | bool | None):
        raise TypeError("Expected a quantity such as 500m, 2 or 1.5Gi")
    return parse_quantity(str(written))


_decode_envelope = msgspec.json.Decoder(_Envelope | list[Raw]).decode
_DECODERS = {kind: msgspec.json.Decoder(struct, dec_hook=_quantity).decode for kind, struct in KINDS.items()}


class Collector:
    def __init__(self, progress: Progress | None) -> None:
        self.objects: dict[tuple[str, str, str, bool], Object] = {}
        self.skipped: Counter[str] = Counter()
        self.notices: list[Notice] = []
        self._kept: Counter[str] = Counter()
        self._progress = progress

    def add_json(self, raw: Raw, context: Context) -> None:
        if not self._add_quickly(raw, context):
            self.add_plain(without_nulls(msgspec.json.decode(raw)), context)

    def _add_quickly(self, raw: Raw, context: Context) -> bool:
        """Straight from the bytes. Nulls, odd forms and faults are left to `add_plain`, which describes them."""
        try:
            envelope = _decode_envelope(raw)
            if isinstance(envelope, list):
                envelope = _Envelope(items=envelope)
            kind, version = envelope.kind or context.kind, envelope.api_version or context.api_version
            if envelope.items is UNSET:
                if not kind or (kind in _CONFIG_CARRIERS and _MAY_HOLD_A_CONFIG.search(memoryview(raw))):
                    return False
                if self._is_wanted(kind, version):
                    self._keep(_DECODERS[kind](raw), kind, version)
                return True
        except msgspec.ValidationError:
            return False
        inner = context.of_items(envelope.kind, version)
        for item in self._counting(envelope.items or []):
            if len(item) != len(b"null") or bytes(item) != b"null":
                self.add_json(item, inner)
        return True

    def add_plain(self, value: object, context: Context) -> None:
        if isinstance(value, list):
            value = {"items": value}
        if not isinstance(value, dict):
            raise NotObjects
        stated, version = str(value.get("kind", "")), str(value.get("apiVersion") or context.api_version)
        if isinstance(value.get("items"), list) or stated.endswith("List"):
            items = value.get("items")
            for item in self._counting(items if isinstance(items, list) else []):
                self.add_plain(item, context.of_items(stated, version))
        elif stated or context.kind or "name" in _metadata(value) or "generateName" in _metadata(value):
            self._add_object(value, stated or context.kind or kind_from_shape(value) or context.likely_kind, version)
        elif "nodes" in value and "pods" in value:
            self._add_simulator_export(value)
        elif value.keys() - {"apiVersion", "metadata"}:
            raise NotObjects

    def _add_simulator_export(self, export: dict[str, Any]) -> None:
        for field, items in export.items():
            if kind := kind_named(field):
                self.add_plain(items, Context(kind))
        self._add_configs(export, "the simulator's export")

    def _add_object(self, value: dict[str, Any], kind: str, version: str) -> None:
        name = "/".join(str(_metadata(value)[field]) for field in ("namespace", "name") if field in _metadata(value))
        if not kind:
            raise NotObjects(f"the object {name[:300]} has no `kind`")
        if kind in _CONFIG_CARRIERS and self._add_configs(value | {"kind": kind}, name or kind):
            return
        if self._is_wanted(kind, version):
            with errors_naming(f"{kind} {name[:300]}".strip()):
                each = msgspec.convert(value, KINDS[kind], dec_hook=_quantity)
            self._keep(each, kind, version)

    def _add_configs(self, document: dict[str, Any], name: str) -> bool:
        try:
            found = [each.document for each in configs_in(document)]
        except InputError as error:
            self.notices.append(Notice("config-unusable", f"A scheduler's configuration cannot be read: {error}."))
            return False
        if found:
            namespace, _, name = name.rpartition("/")
            self._keep(SchedulerConfigMap.holding(found, namespace, name), "ConfigMap", "v1")
        return bool(found)

    def _counting(self, items: list[Any]) -> Iterator[Any]:
        for start in range(0, len(items), _REPORT_EVERY):
            if self._progress and start:
                self._progress(start, len(items))
            yield from items[start : start + _REPORT_EVERY]

    def _is_wanted(self, kind: str, version: str) -> bool:
        # Other projects reuse these names: Knative has a Service, Volcano a Job, Longhorn a Node.
        group = version.rpartition("/")[0]
        if kind in KINDS and group in ("", own := KINDS[kind].GROUP, _OLD_GROUPS.get(own)):
            return True
        self.skipped[(f"{kind}.{group}" if kind in KINDS else kind)[:100]] += 1
        return False

    def _keep(self, each: Object, kind: str, version: str) -> None:
        metadata = each.metadata
        each.kind, each.api_version = kind, version or f"{each.GROUP}/v1".lstrip("/")
        metadata.namespace = (metadata.namespace or "default") if each.NAMESPACED else ""
        if not metadata.name:
            if not metadata.generate_name:
                raise InputError(f"a {kind} has no `metadata.name`")
            metadata.name = f"{metadata.generate_name}{len(self.objects)}"
        # A workload's manifest is kept beside the cluster's copy, whose pods it replaces.
        identity = (kind, metadata.namespace, metadata.name, each.GROUP in ("apps", "batch") and each.is_manifest)
        earlier = self.objects.get(identity)
        if earlier is None and kind in _LIMITED:
            self._kept[kind] += 1
            _LIMITED[kind].check(self._kept[kind])
        if earlier is None or _recency(each) >= _recency(earlier):
            self.objects[identity] = each if earlier is None else _applied(each, earlier)
        else:
            self.objects[identity] = _applied(earlier, each)


def _metadata(value: dict[str, Any]) -> dict[str, Any]:
    metadata = value.get("metadata")
    return metadata if isinstance(metadata, dict) else {}


def _recency(each: Object) -> tuple[bool, int, str]:
    """A manifest beats the cluster's copy, and a later resourceVersion an earlier one."""
    version = each.metadata.resource_version
    return each.is_manifest, len(version), version


def _applied(newer: Object, older: Object) -> Object:
    """Applying a claim's manifest again leaves it bound, and a volume's leaves it taken."""
    is_reapplied = newer.is_manifest and not older.is_manifest
    return older if is_reapplied and newer.kind in ("PersistentVolumeClaim", "PersistentVolume") else newer
