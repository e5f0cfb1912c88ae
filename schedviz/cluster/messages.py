"""The two ways in which we talk about a user's input: an error that stops the work, and a notice that does not."""

from collections.abc import Sequence

from msgspec import Struct

_NAMED_IN_MESSAGE = 3
_NAMED_IN_LIST = 100


class InputError(ValueError):
    """Input that cannot be used. The text names the file, the place and the cause, and is safe to show and log."""


class Notice(Struct, frozen=True, omit_defaults=True):
    """Something that may make an answer differ from the real scheduler's."""

    code: str
    message: str
    pods: tuple[str, ...] = ()
    """The first pods concerned, as NS/NAME."""


def some_of(names: Sequence[str]) -> str:
    """`a, b, c and 4 more`."""
    rest = len(names) - _NAMED_IN_MESSAGE
    return ", ".join(names[:_NAMED_IN_MESSAGE]) + (f" and {rest:,} more" if rest > 0 else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def about_pods(code: str, message: str, pods: Sequence[str]) -> Notice:
    return Notice(
        code, f"{message} Concerns {counted(len(pods), 'pod')}: {some_of(pods)}.", tuple(pods[:_NAMED_IN_LIST])
    )
