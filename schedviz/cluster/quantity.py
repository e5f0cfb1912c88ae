"""Kubernetes quantities such as `500m`, `1.5Gi` and `3e9`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

Notation = Literal["decimal", "binary", "exponent"]

LARGEST_AMOUNT = 2**53
"""8 PiB. Amounts are capped here, up to which a float holds every whole number."""

_SYNTAX = re.compile(
    r"([+-]?)(?=\.?\d)(\d{0,40})(?:\.(\d{0,40}))?(?:([KMGTPE]i)|[eE]([+-]?\d{1,2})|([numkMGTPE]?))", re.A
)
_DECIMAL_POWERS = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_DECIMAL_SUFFIXES = {power: suffix for suffix, power in _DECIMAL_POWERS.items()}
_BINARY_SUFFIXES = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")


class Quantity:
    """An amount in thousandths, rounded up as the API server does, and the notation that it was written in."""

    __slots__ = ("milli", "notation", "text")

    def __init__(self, milli: int, notation: Notation = "decimal", text: str = "") -> None:
        self.milli = milli
        self.notation: Notation = notation
        self.text = text

    @property
    def value(self) -> int:
        return -(-self.milli // 1000)

    def __add__(self, other: "Quantity") -> "Quantity":
        return Quantity(self.milli + other.milli, self.notation if self.milli else other.notation)

    def __sub__(self, other: "Quantity") -> "Quantity":
        return Quantity(max(0, self.milli - other.milli), self.notation)

    def __lt__(self, other: "Quantity") -> bool:
        return self.milli < other.milli

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Quantity) and self.milli == other.milli

    def __hash__(self) -> int:
        return hash(self.milli)

    def __repr__(self) -> str:
        return f"Quantity({self})"

    def as_written(self) -> str:
        return self.text or str(self)

    def __str__(self) -> str:
        """The canonical form, which Kubernetes prints in its messages."""
        if not self.milli:
            return "0"
        if self.notation == "binary" and self.milli % 1000 == 0 and self.value >= 1024:
            digits, steps = _factor_out(self.value, 1024, most=6)
            return f"{digits}{_BINARY_SUFFIXES[steps]}"
        digits, steps = _factor_out(self.milli, 1000, most=7)
        power = 3 * steps - 3
        return f"{digits}e{power}" if self.notation == "exponent" and power else f"{digits}{_DECIMAL_SUFFIXES[power]}"


ZERO = Quantity(0)
Quantities = dict[str, Quantity]


def _factor_out(number: int, base: int, most: int) -> tuple[int, int]:
    steps = 0
    while steps < most and number % base == 0:
        number, steps = number // base, steps + 1
    return number, steps


@lru_cache(maxsize=65536)
def parse_quantity(text: str) -> Quantity:
    found = _SYNTAX.fullmatch(text.strip())
    if not found:
        raise ValueError(f"{text[:40]!r} is not a quantity; write it like 500m, 2 or 1.5Gi")
    sign, whole, fraction, binary, exponent, decimal = found.groups("")
    digits, power = int(whole + fraction), 3 - len(fraction)
    if sign == "-" and digits:
        raise ValueError(f"the quantity {text!r} is negative")
    notation: Notation
    if binary:
        digits, notation = digits * 1024 ** _BINARY_SUFFIXES.index(binary), "binary"
    elif exponent:
        power, notation = power + int(exponent), "exponent"
    else:
        power, notation = power + _DECIMAL_POWERS[decimal], "decimal"
    return Quantity(digits * 10**power if power >= 0 else -(-digits // 10**-power), notation, text)


def amounts(quantities: Mapping[str, Quantity]) -> dict[str, int]:
    """As the scheduler counts: CPU in thousandths, all else in whole units, rounded up."""
    counts = {}
    for name, each in quantities.items():
        amount = each.milli if name == "cpu" else -(-each.milli // 1000)
        counts[name] = amount if amount < LARGEST_AMOUNT else LARGEST_AMOUNT
    return counts


def is_bytes(resource: str) -> bool:
    return resource in ("memory", "ephemeral-storage", "storage") or resource.startswith("hugepages-")


def in_units(resource: str, amount: float) -> float:
    """An amount in cores, bytes or devices."""
    return amount / 1000 if resource == "cpu" else int(amount)


def readable(resource: str, amount: float) -> str:
    """An amount for people: `1.2` cores, `1.5Gi`."""
    if resource == "cpu":
        return f"{amount / 1000:.3f}".rstrip("0").rstrip(".")
    steps = min(6, max(0, int(amount).bit_length() - 1) // 10) if is_bytes(resource) else 0
    return f"{amount / 1024**steps:.2f}".rstrip("0").rstrip(".") + _BINARY_SUFFIXES[steps]
