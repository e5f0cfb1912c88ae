"""Whether one name could pass for another, by Unicode's table of confusable characters (UTS #39)."""

import unicodedata
from functools import cache, lru_cache

# Letters to Unicode, and so allowed in a name, but drawn as nothing.
_HANGUL_FILLERS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0"))
_DIRECTION_MARK = "\u200e"


def look_alike(one: str, other: str) -> bool:
    return not _skeletons(one).isdisjoint(_skeletons(other))


def caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


@lru_cache(maxsize=2**16)
def _skeletons(name: str) -> frozenset[str]:
    """Two, since case hides a likeness and makes one: `I` is drawn like `l`, and is also `i`."""
    return frozenset(_skeleton(caseless(text)) for text in (name, _skeleton(name)))


def _skeleton(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).translate(_HANGUL_FILLERS)
    return unicodedata.normalize("NFKD", plain.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, so a character's prototype is its only entry."""
    from confusable_homoglyphs.confusables import confusables_data  # Parses a megabyte.

    alike = {
        text.strip(_DIRECTION_MARK): [each["c"].strip(_DIRECTION_MARK) for each in others]
        for text, others in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        return -len(alike[text]), -len(text), text

    return {ord(text): min(text, *others, key=rank) for text, others in alike.items() if len(text) == len(others) == 1}
