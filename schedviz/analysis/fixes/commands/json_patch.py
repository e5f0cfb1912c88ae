"""The JSON patch (RFC 6902) between two versions of our copy of an object, safe to apply to the real one.

It touches only what differs, and tests each list item that it goes through, so on an object that has changed since
the dump it fails rather than hit another item.
"""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from schedviz.analysis.scenario.merging import Plain

_IDENTIFYING = ("name", "type", "key", "operator", "topologyKey", "whenUnsatisfiable", "containerPort")


def json_patch(before: Any, after: Any, path: str) -> list[Plain]:
    return list(_changes(before, after, path))


def _operation(name: str, path: str, value: object) -> Plain:
    return {"op": name, "path": path, "value": value}


def _changes(before: Any, after: Any, path: str) -> Iterator[Plain]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        yield from _field_changes(before, after, path)
    elif isinstance(before, list) and all(isinstance(each, dict) for each in before + after):
        yield from _item_changes(before, after, path)
    else:
        if isinstance(after, list | dict):  # A test for null passes if the field is absent.
            yield _operation("test", path, before)
        yield _operation("add", path, after)


def _field_changes(before: Plain, after: Plain, path: str) -> Iterator[Plain]:
    for key in before | after:
        place = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key in after:
            yield from _changes(before.get(key), after[key], place)
        else:
            yield from _guards_within(before[key], place)
            yield {"op": "remove", "path": place}
    if before.get("whenUnsatisfiable") != after.get("whenUnsatisfiable") and "minDomains" not in before:
        # A soft constraint may not state even the default, which our copy would not show.
        yield _operation("add", f"{path}/minDomains", None)


def _item_changes(before: list[Plain], after: list[Plain], path: str) -> Iterator[Plain]:
    old, new = ([json.dumps(each, sort_keys=True) for each in items] for items in (before, after))
    # From the end, so that the earlier indexes stay true.
    for tag, start, stop, new_start, new_stop in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
        if tag == "equal":
            continue
        is_pairwise = stop - start == new_stop - new_start
        for index in reversed(range(start, stop)):
            yield from _guards(before[index], f"{path}/{index}")
            if is_pairwise:
                yield from _changes(before[index], after[new_start + index - start], f"{path}/{index}")
            else:
                yield {"op": "remove", "path": f"{path}/{index}"}
        for offset, item in enumerate([] if is_pairwise else after[new_start:new_stop]):
            yield _operation("add", f"{path}/{'-' if stop == len(before) else start + offset}", item)


def _guards(item: Plain, path: str) -> Iterator[Plain]:
    return (_operation("test", f"{path}/{key}", item[key]) for key in _IDENTIFYING if key in item)


def _guards_within(value: object, path: str) -> Iterator[Plain]:
    """For a list that is removed whole: that it still has these items."""
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        for index, item in enumerate(value):
            yield from _guards(item, f"{path}/{index}")
