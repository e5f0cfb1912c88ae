"""Phrases that the sentences share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from schedviz.cluster.quantity import readable

NAMED = 3
"""How many names a sentence gives before it only counts the rest."""
_COMPARED = 300


def listed(phrases: Sequence[str], total: int = 0, most: int = NAMED) -> str:
    """`a, b and c`, or `a, b, c and 4 more`. Give `total` if `phrases` are only the first of them."""
    shown = phrases[:most]
    if (rest := max(total, len(phrases)) - len(shown)) > 0:
        return f"{', '.join(shown)} and {rest:,} more"
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def named(names: Iterable[object], total: int = 0) -> str:
    return listed([f"`{name}`" for name in names], total)


def amount(resource: str, number: float) -> str:
    return f"{readable(resource, number)} {resource}"


def alike(word: str, known: Sequence[str], cutoff: float = 0.75) -> list[str]:
    """What may have been meant. Comparing is slow, so of many only those that begin most like it are tried."""
    nearest = sorted(known, key=lambda each: (each[:8] != word[:8], abs(len(each) - len(word))))[:_COMPARED]
    return get_close_matches(word, nearest, NAMED, cutoff)
