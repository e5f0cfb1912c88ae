"""A file's bytes as JSON or YAML documents."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from schedviz.cluster.limits import MAX_NESTING
from schedviz.cluster.messages import InputError

_JSON_START = re.compile(rb'\s*(\{\s*("|\}|$)|\[)')


def as_utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()


def is_json(data: bytes) -> bool:
    return bool(_JSON_START.match(data))


def plain_documents(data: bytes) -> Iterator[object]:
    """Each non-empty document as dicts and lists, without null fields: Kubernetes takes those as absent."""
    if is_json(data):
        with json_errors_placed(data):
            yield without_nulls(msgspec.json.decode(data))
    else:
        from schedviz.cluster.yaml_documents import yaml_documents  # PyYAML is slow to import.

        yield from (without_nulls(document) for document in yaml_documents(data) if document is not None)


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    if isinstance(value, list):
        return [without_nulls(each) for each in value if each is not None]
    return value


@contextmanager
def json_errors_placed(data: bytes) -> Iterator[None]:
    """Turn a syntax error's byte offset into a line and a column."""
    try:
        yield
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
        offset = int(found[2]) if found else len(data)
        line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
        cause = f"not valid JSON: {found[1]}" if found else "the JSON is cut off; make the file again"
        raise InputError(f"line {line}, column {column}: {cause}") from None


@contextmanager
def errors_naming(source: str) -> Iterator[None]:
    """Put the name of a file or an object before whatever is wrong in it."""
    try:
        yield
    except (InputError, msgspec.ValidationError) as error:
        raise InputError(f"{source}: {str(error).replace('`$.', '`')}") from None
    except UnicodeError:
        raise InputError(f"{source}: not UTF-8 or UTF-16 text") from None
    except RecursionError:
        raise InputError(f"{source}: nested past the limit of {MAX_NESTING} levels") from None
