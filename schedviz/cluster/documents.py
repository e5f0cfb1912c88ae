"""A file's bytes as JSON or YAML documents."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from schedviz.cluster.json_values import json_values
from schedviz.cluster.kubectl_text import UNRENDERED
from schedviz.cluster.limits import NESTING, PastLimit
from schedviz.cluster.messages import InputError

_JSON_START = re.compile(rb'\s*(\{\s*("|\}|$)|\[)')
_BARE_BRACES = re.compile(rb"""^[^#"'\n]{0,500}\{\{""", re.MULTILINE)
_UNQUOTED = re.compile(r"Expected `str`, got `(int|float|bool)`")


def as_utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()


def is_json(data: bytes) -> bool:
    return bool(_JSON_START.match(data))


def plain_documents(data: bytes) -> Iterator[object]:
    """Each non-empty document as dicts and lists, without null fields: Kubernetes takes those as absent."""
    if is_json(data):
        yield from map(without_nulls, json_values(data, msgspec.json.decode))
        return
    from schedviz.cluster.yaml_documents import yaml_documents  # PyYAML is slow to import.

    try:
        yield from (document for document in yaml_documents(data) if document is not None)
    except InputError as error:
        if _BARE_BRACES.search(data) and b"resourceVersion:" not in data and not isinstance(error, PastLimit):
            raise InputError(f"{UNRENDERED} ({error})") from None
        raise


def without_nulls(value: Any) -> Any:
    """And with `2.0` as `2`, as after kubectl has read it."""
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    if isinstance(value, list):
        return [without_nulls(each) for each in value if each is not None]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**63 else value


@contextmanager
def errors_naming(source: str, invalid: type[InputError] = InputError) -> Iterator[None]:
    """Put the name of a file or an object before whatever is wrong in it. A bad field raises `invalid`."""
    try:
        yield
    except InputError as error:
        error.args = (f"{source}: {error}",)
        raise
    except msgspec.ValidationError as error:
        hint = "; put it in quotes" if _UNQUOTED.match(str(error)) else ""
        raise invalid(f"{source}: {str(error).replace('`$.', '`')}{hint}") from None
    except msgspec.DecodeError as error:
        raise InputError(f"{source}: {error}") from None
    except UnicodeError:
        raise InputError(f"{source}: not UTF-8 or UTF-16 text") from None
    except RecursionError:
        raise PastLimit(f"{source}: the text is nested past {NESTING}") from None
