"""Plain data into structs, as Go's decoder would do it, with errors that give the path."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from schedviz.cluster.messages import InputError, Notice, some_of

Decoded = TypeVar("Decoded")

_LONGEST_NAME = 100
_type_info = cache(inspect.type_info)


def shown(name: str) -> str:
    """A user's name for something, fit for a message."""
    return "".join(each if each.isprintable() else "?" for each in name[:_LONGEST_NAME])


def nearest(name: str, known: Iterable[str]) -> str:
    """` (did you mean X?)`, or nothing."""
    by_lower = {each.lower(): each for each in known}
    return "".join(f" (did you mean {by_lower[each]}?)" for each in get_close_matches(shown(name).lower(), by_lower, 1))


def _at(path: str) -> str:
    return f" - at `{path}`" if path else ""


def _within(path: str, key: str) -> str:
    return f"{path}.{shown(key)}".removeprefix(".")


@dataclass
class Decoder:
    """A null field is absent, a null item is empty, and 5.0 is a whole number."""

    allows_unknown: bool = False
    ignores_case: bool = False
    checks_text: bool = True
    unknown: list[str] = field(default_factory=list)

    def decode(self, value: object, kind: type[Decoded], path: str = "") -> Decoded:
        tidy = self.tidy(value, kind, path)
        try:
            return msgspec.convert(tidy, kind)
        except msgspec.ValidationError as error:
            cause, _, place = str(error).partition(" - at `$")
            raise InputError(cause[:300] + _at((path + place.removesuffix("`")).removeprefix("."))) from None

    def checked(self, value: object, kind: type, path: str = "") -> Any:
        """Like `decode`, but gives a copy as plain data, with only the fields that were stated."""
        tidy = self.tidy(value, kind, path)
        self.decode(tidy, kind, path)
        return tidy

    def tidy(self, value: object, kind: type, path: str = "") -> Any:
        """Checks the fields' names and the forms of text, but no other values."""
        return self._tidy(value, _type_info(kind), path)

    def notices(self) -> list[Notice]:
        return [Notice("unknown-field", f"Unknown, and so ignored: {some_of(self.unknown)}.")] if self.unknown else []

    def _tidy(self, value: object, kind: inspect.Type, path: str) -> Any:
        match kind, value:
            case inspect.UnionType(types=[first, *_]), _:
                return self._tidy(value, first, path)
            case inspect.Metadata(type=inspect.StrType(pattern=str(form)), extra_json_schema={"description": what}), _:
                if self.checks_text and not (isinstance(value, str) and re.search(form, value)):
                    raise InputError(f"`{path}` must be {what}")
            case inspect.LiteralType(values=choices), _ if self.checks_text and value not in choices:
                allowed = " or ".join(str(each) for each in choices if each)
                raise InputError(f"`{path}` must be {allowed}, not `{shown(str(value))}`")
            case inspect.StructType(fields=fields), dict() | None:
                return self._fields(value or {}, {each.encode_name: each.type for each in fields}, path)
            case inspect.DictType(value_type=inspect.StructType(cls=struct)), dict():  # msgspec's paths omit keys.
                return {key: self.checked(each, struct, _within(path, key)) for key, each in value.items()}
            case inspect.CollectionType(item_type=each_kind), list():
                return [self._tidy(each, each_kind, f"{path}[{index}]") for index, each in enumerate(value)]
            case inspect.StrType(), None:
                return ""
            case inspect.IntType(), float() if value.is_integer():
                return int(value)
        return value

    def _fields(self, stated: dict[str, object], known: dict[str, inspect.Type], path: str) -> dict[str, Any]:
        spelling = {name.lower(): name for name in known} if self.ignores_case else {}
        tidy = {}
        for key, value in stated.items():
            if (name := spelling.get(key.lower(), key)) in known:
                if value is not None:
                    tidy[name] = self._tidy(value, known[name], _within(path, name))
            elif self.allows_unknown:
                self.unknown.append(f"`{_within(path, key)}`{nearest(key, known)}")
            else:
                raise InputError(f"unknown field `{shown(key)}`{nearest(key, known)}{_at(path)}")
        return tidy


def refuse_repeats(names: Iterable[str], path: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"`{path}` names {shown(name)} {count} times")
