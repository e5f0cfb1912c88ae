"""Read dumps and manifests into a snapshot."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from schedviz.cluster.collection import collection_paused
from schedviz.cluster.documents import (
    as_utf8,
    errors_naming,
    is_json,
    json_errors_placed,
    plain_documents,
    without_nulls,
)
from schedviz.cluster.limits import MAX_INPUT_BYTES
from schedviz.cluster.messages import InputError
from schedviz.cluster.objects.meta import Object
from schedviz.cluster.quantity import Quantity, parse_quantity
from schedviz.cluster.snapshot import KINDS, Snapshot

Progress = Callable[[int, int], None]
"""Told now and then how much is done, and of how much."""

_REPORT_EVERY = 2000
_NOT_OBJECTS = "this holds no Kubernetes objects; give the output of `kubectl get ... -o json` or `-o yaml`"


class Source(NamedTuple):
    name: str
    stream: BinaryIO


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


def read_snapshot(sources: Iterable[Source], progress: Progress | None = None) -> Snapshot:
    """Raises InputError. Only the fields that scheduling needs are built, so secrets go no further than this."""
    collector, room = _Collector(progress), MAX_INPUT_BYTES
    for source in sources:
        with errors_naming(source.name), collection_paused():
            data = source.stream.read(room + 1)
            if (room := room - len(data)) < 0:
                raise InputError(f"the input is past the limit of {MAX_INPUT_BYTES // 1024**3} GiB")
            collector.add_file(as_utf8(data))
    return Snapshot(list(collector.objects.values()), collector.skipped)


class _Collector:
    def __init__(self, progress: Progress | None) -> None:
        self.objects: dict[tuple[str, str, str, bool], Object] = {}
        self.skipped: Counter[str] = Counter()
        self._progress = progress

    def add_file(self, data: bytes) -> None:
        if is_json(data):
            with json_errors_placed(data):
                self._add_json(data)
        else:
            for document in plain_documents(data):
                self._add_plain(document)

    def _counting(self, items: list[Any]) -> Iterator[Any]:
        for start in range(0, len(items), _REPORT_EVERY):
            if self._progress and start:
                self._progress(start, len(items))
            yield from items[start : start + _REPORT_EVERY]

    def _add_json(self, raw: bytes | Raw, list_kind: str = "", list_version: str = "") -> None:
        try:
            envelope = _decode_envelope(raw)
            if isinstance(envelope, list):
                envelope = _Envelope(items=envelope)
            kind, version = envelope.kind or list_kind, envelope.api_version or list_version
            if envelope.items is UNSET:
                if self._is_wanted(kind, version):
                    self._keep(_DECODERS[kind](raw), kind, version)
                return
        except msgspec.ValidationError:
            # Either a null, which the slower way allows, or a fault, which it describes better.
            self._add_plain(without_nulls(msgspec.json.decode(raw)), list_kind, list_version)
            return
        for item in self._counting(envelope.items or []):
            self._add_json(item, kind.removesuffix("List"), version)

    def _add_plain(self, value: object, list_kind: str = "", list_version: str = "") -> None:
        if isinstance(value, list):
            value = {"items": value}
        if not isinstance(value, dict):
            raise InputError(_NOT_OBJECTS)
        kind, version = str(value.get("kind") or list_kind), str(value.get("apiVersion") or list_version)
        if isinstance(value.get("items"), list) or kind.endswith("List"):
            for item in self._counting(msgspec.convert(value.get("items", []), list)):
                self._add_plain(item, kind.removesuffix("List"), version)
        elif self._is_wanted(kind, version):
            metadata = value.get("metadata")
            names = [metadata.get("namespace"), metadata.get("name")] if isinstance(metadata, dict) else []
            with errors_naming(f"{kind} {'/'.join(str(name) for name in names if name)}".strip()):
                each = msgspec.convert(value, KINDS[kind], dec_hook=_quantity)
            self._keep(each, kind, version)

    def _is_wanted(self, kind: str, version: str) -> bool:
        if not kind:
            raise InputError(f"an object has no `kind`, so {_NOT_OBJECTS}")
        # Other projects reuse these names: Knative has a Service, Volcano a Job, Longhorn a Node.
        group = version.rpartition("/")[0]
        if kind in KINDS and group in (KINDS[kind].GROUP, ""):
            return True
        self.skipped[f"{kind}.{group}" if kind in KINDS else kind] += 1
        return False

    def _keep(self, each: Object, kind: str, version: str) -> None:
        metadata = each.metadata
        each.kind, each.api_version = kind, version
        metadata.namespace = (metadata.namespace or "default") if each.NAMESPACED else ""
        if not metadata.name:
            if not metadata.generate_name:
                raise InputError(f"a {kind} has no `metadata.name`")
            metadata.name = f"{metadata.generate_name}{len(self.objects)}"
        # A workload's manifest is kept beside the cluster's copy, whose pods it replaces.
        identity = (kind, metadata.namespace, metadata.name, each.GROUP in ("apps", "batch") and each.is_manifest)
        earlier = self.objects.get(identity)
        if earlier is None or _recency(each) >= _recency(earlier):
            self.objects[identity] = each


def _recency(each: Object) -> tuple[bool, int, str]:
    """A manifest beats the cluster's copy, and a later resourceVersion an earlier one."""
    version = each.metadata.resource_version
    return each.is_manifest, len(version), version
