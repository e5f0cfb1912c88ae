"""Read dumps and manifests into a snapshot, in whatever form they come."""

import re
from collections.abc import Iterable
from itertools import islice

from schedviz.cluster.collection import collection_paused
from schedviz.cluster.collector import Collector, Context, NotObjects
from schedviz.cluster.collector import Progress as Progress
from schedviz.cluster.documents import as_utf8, errors_naming, is_json, plain_documents
from schedviz.cluster.files import File, Unpacker
from schedviz.cluster.files import Source as Source
from schedviz.cluster.json_values import json_values
from schedviz.cluster.kubectl_text import UNRENDERED, has_template_actions, refuse_text_for_people, without_asides
from schedviz.cluster.limits import PastLimit
from schedviz.cluster.messages import InputError, Notice
from schedviz.cluster.snapshot import KINDS, Snapshot, encode
from schedviz.cluster.unlabelled import kind_from_path

_STATES_A_KEPT_KIND = re.compile(rf"""kind["']?\s*:\s*["']?({"|".join(KINDS)})(List)?["'\s,]""".encode())
_OPENS_LIKE_OBJECTS = re.compile(rb"\s*([\[{]|---|#|apiVersion:|kind:|items:|metadata:)")
_OTHER_FILES = "other files"


def read_snapshot(sources: Iterable[Source], progress: Progress | None = None) -> Snapshot:
    """Raises InputError. Only the fields that scheduling needs are built, so secrets go no further than this."""
    collector, unpacker = Collector(progress), Unpacker()
    first_refusal: InputError | None = None
    with collection_paused():
        for file in (file for source in sources for file in unpacker.files(source)):
            try:
                with errors_naming(file.name):
                    _read(file, collector)
            except InputError as refusal:
                if not file.is_member or not _is_harmless(refusal, file):
                    raise
                collector.skipped[_OTHER_FILES] += 1
                first_refusal = first_refusal or refusal
    if first_refusal and not collector.objects:
        raise first_refusal
    return Snapshot(list(collector.objects.values()), collector.skipped, collector.notices)


def _is_harmless(refusal: InputError, file: File) -> bool:
    """A bundle is full of files that are not objects. To pass over one that is would be to misread the cluster."""
    if isinstance(refusal, NotObjects):
        return not _STATES_A_KEPT_KIND.search(file.data)
    if not _OPENS_LIKE_OBJECTS.match(file.data) and not file.name.endswith((".json", ".yaml", ".yml")):
        return True
    return not (isinstance(refusal, PastLimit) or _STATES_A_KEPT_KIND.search(file.data.replace(b"\0", b"")))


def _read(file: File, collector: Collector) -> None:
    data, failures = without_asides(as_utf8(file.data))
    if failures and not data.strip():
        raise NotObjects(f"kubectl failed ({failures[0]})")
    if failures:
        text = f"kubectl reported an error in {file.name}, so the dump may be incomplete: {failures[0]}"
        collector.notices.append(Notice("kubectl-error", text))
    refuse_text_for_people(data)
    context = Context(likely_kind=kind_from_path(file.name))
    if is_json(data):
        for value in json_values(data):
            collector.add_json(value, context)
    else:
        _read_yaml(data, collector, context)


def _read_yaml(data: bytes, collector: Collector, context: Context) -> None:
    known = len(collector.objects)
    for document in plain_documents(data):
        # kubectl writes `kind: List` after the items, which is the one way to tell that YAML ends early.
        if isinstance(document, dict) and document.keys() == {"apiVersion", "items"}:
            last_line = data.count(b"\n") + 1
            raise InputError(f"line {last_line}: the list is cut off before its `kind`; make the file again")
        try:
            collector.add_plain(document, context)
        except InputError:
            if has_template_actions(encode(document)) and b"resourceVersion:" not in data:
                raise InputError(UNRENDERED) from None
            raise
    # With its actions in quotes, a template is valid YAML. They may stand in a rendered one too, but not in specs.
    if has_template_actions(data):
        for each in islice(collector.objects.values(), known, None):
            if each.is_manifest and has_template_actions(
                encode([each.name, each.metadata.labels, getattr(each, "spec", "")])
            ):
                raise InputError(UNRENDERED)
