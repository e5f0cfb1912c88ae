"""Split text into the JSON values that follow one another in it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
import numpy as np

from schedviz.cluster.limits import NESTING
from schedviz.cluster.messages import InputError

_decode_raw = msgspec.json.Decoder(msgspec.Raw).decode
_MALFORMED = re.compile(r"JSON is malformed: (.*) \(byte (\d+)\)")
_CONTENT = re.compile(rb"\S")

_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))
_NOR_QUOTES = _NOT_BRACKETS.replace(b'"', b"")
_AT_A_TIME = 2**22


def json_values(data: bytes, decode: Callable[[memoryview], Any] = _decode_raw) -> Iterator[Any]:
    """Each as msgspec's `decode` reads it, by default unparsed. Errors give the place but never the text there."""
    # Counting the brackets inside strings too is several times quicker, and nearly always clears the file.
    if _depth(data.translate(_STEPS, _NOT_BRACKETS)) > NESTING.most:
        NESTING.check(_depth(_steps_outside_strings(data)), "the JSON is nested")
    view, start = memoryview(data), 0
    while content := _CONTENT.search(data, start):
        start = content.start()
        try:
            last = decode(view[start:])
        except msgspec.DecodeError as error:
            found = _MALFORMED.fullmatch(str(error))
            if not found:
                raise InputError(f"{_place(data, len(data))}: the JSON is cut off; make the file again") from None
            end = start + int(found[2])
            if found[1] != "trailing characters" or data[start] not in b"[{":
                raise InputError(f"{_place(data, end)}: not valid JSON: {found[1]}") from None
        else:
            yield last
            return
        yield decode(view[start : end - 1])
        start = end - 1


def _place(data: bytes, offset: int) -> str:
    line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
    return f"line {line}, column {column}"


def _depth(steps: bytes) -> int:
    deepest = level = 0
    for start in range(0, len(steps), _AT_A_TIME):
        levels = level + np.frombuffer(steps[start : start + _AT_A_TIME], np.int8).cumsum(dtype=np.int32)
        deepest, level = max(deepest, int(levels.max())), int(levels[-1])
    return deepest


def _steps_outside_strings(data: bytes) -> bytes:
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_STEPS, _NOR_QUOTES)
    return b"".join(marks.replace(b'""', b"").split(b'"')[::2])
