"""YAML read as Kubernetes reads it: version 1.1 (`yes` is true), but with no base 60 and no dates.

No library does just that, so values are built from libyaml's events. That is also several times faster than
PyYAML's loader, and lets us bound nesting and alias expansion as we go.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import yaml

from schedviz.cluster.limits import ALIASED_VALUES, NESTING, PastLimit
from schedviz.cluster.messages import InputError

_WORDS: dict[str, bool | None] = {
    spelling: meaning
    for meaning, words in [(True, "y yes true on"), (False, "n no false off"), (None, "~ null")]
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
} | {"": None}
_INTEGER = re.compile(
    r"[-+]?(0[xX][0-9a-fA-F]{1,16}|0[bB][01]{1,64}|0[oO][0-7]{1,22}|(0[0-7]{1,22})|0|[1-9][0-9]{0,18})"
)
_CULPRITS = {b"\t": "a tab", b"\xc2\xa0": "a no-break space", b"```": "a Markdown fence"}
_ONLY_TEXT = frozenset({str})
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]{1,30}(\.[0-9]*)?)([eE][-+]?[0-9]{1,2})?")


@lru_cache(maxsize=4096)
def _unquoted(text: str) -> object:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] in "+-.0123456789":
        digits = text.replace("_", "")
        if found := _INTEGER.fullmatch(digits):
            return int(digits, 8 if found[2] else 0)
        if _FLOAT.fullmatch(digits):
            return int(number) if (number := float(digits)).is_integer() and abs(number) < 2**63 else number
    return text


@dataclass(slots=True)
class _Collection:
    """A mapping or sequence being read. A mapping's items alternate between keys and values."""

    items: list[Any]
    anchor: str | None
    size: int = 1
    height: int = 1


def _mapping(items: list[Any]) -> dict[str, Any]:
    keys, values = items[::2], items[1::2]
    if _ONLY_TEXT.issuperset(map(type, keys)) and "<<" not in keys and None not in values:
        return dict(zip(keys, values, strict=True))
    mapping: dict[str, Any] = {}
    for key, value in zip(keys, values, strict=True):
        if isinstance(key, dict | list):
            raise InputError("a mapping or a list is used as a key")
        if value is None:
            mapping.pop(key, None)
        elif key == "<<":
            for base in value if isinstance(value, list) else [value]:
                if not isinstance(base, dict):
                    raise InputError("`<<` must be given mappings")
                mapping = base | mapping
        elif isinstance(key, str):
            mapping[key] = value
        else:
            mapping[str(key).lower()] = value
    return mapping


def _refuse_run_together(keys: list[Any]) -> None:
    """`>>` and `cat` join files with nothing between them, and the second would overwrite the first."""
    for key in ("kind", "items"):
        if keys.count(key) > 1:
            raise InputError(f"`{key}` is given twice in the document that ends here; put a line of --- between two")


def _build(next_event: Callable[[], Any]) -> Iterator[object]:
    anchors: dict[str, tuple[object, int, int]] = {}
    parents: list[_Collection] = []
    current, aliased = _Collection([], None), 0
    while event := next_event():
        kind = type(event)
        try:
            if kind is yaml.ScalarEvent:
                value = _unquoted(event.value) if event.implicit[0] else event.value
                current.items.append(value)
                if event.anchor:
                    anchors[event.anchor] = (value, 1, 0)
                continue
            if kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                parents.append(current)
                current = _Collection([], event.anchor)
                size = height = 0
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                done, current = current, parents.pop()
                if not parents and kind is yaml.MappingEndEvent:
                    _refuse_run_together(done.items[::2])
                value = (
                    _mapping(done.items)
                    if kind is yaml.MappingEndEvent
                    else [each for each in done.items if each is not None]
                )
                size, height = done.size + len(done.items), done.height
                current.items.append(value)
                if done.anchor:
                    anchors[done.anchor] = (value, size, height)
            elif kind is yaml.AliasEvent:
                if event.anchor not in anchors:
                    raise InputError("an alias has no anchor before it")
                value, size, height = anchors[event.anchor]
                current.items.append(value)
                ALIASED_VALUES.check(aliased := aliased + size, "aliases expand")
            else:
                if kind is yaml.DocumentEndEvent:
                    yield current.items.pop()
                continue
            if len(parents) + height > NESTING.most:
                NESTING.check(len(parents) + height, "the YAML is nested")
        except InputError as error:
            raise type(error)(f"line {event.start_mark.line + 1}: {error}") from None
        current.size += size
        if height >= current.height:
            current.height = height + 1


def yaml_documents(data: bytes) -> Iterator[object]:
    """Each document as plain values, without nulls. Errors give the place, but not the text: it may be a secret."""
    try:
        yield from _build(yaml.CSafeLoader(data).get_event)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(
            error.problem
        ):  # libyaml looks ahead, and may meet its own limit before we meet ours.
            raise PastLimit(f"the YAML is nested past {NESTING}") from None
        mark = error.problem_mark
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        line = data.split(b"\n", mark.line + 1)[mark.line : mark.line + 1] if mark else []
        hint = "".join(f"; the line has {name}" for culprit, name in _CULPRITS.items() if culprit in b"".join(line))
        raise InputError(f"{place}not valid YAML: {error.problem}{hint}") from None
    except yaml.reader.ReaderError as error:
        raise InputError(f"byte {error.position}: not JSON or YAML text: {error.reason}") from None
