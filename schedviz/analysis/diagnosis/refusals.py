"""Reading the API server's refusal of a pod. Its wording, which is fixed, is all that admission keeps."""

import re
from typing import NamedTuple

from schedviz.cluster.quantity import Quantities, parse_quantity

_EXCEEDED = re.compile(r"exceeded quota: (\S+), requested: (\S+), used: (\S+), limited: (\S+)$")
_UNSTATED = re.compile(r"failed quota: (\S+): must specify (.*)")
_NO_CLASS = re.compile(r'no (PriorityClass) with name (\S+) was found$|pod rejected: (RuntimeClass) "(.*)" not found$')
_OUT_OF_RANGE = re.compile(r"(usage|ratio) per (Container|Pod|PersistentVolumeClaim) is")


class Excess(NamedTuple):
    quota: str
    requested: Quantities
    used: Quantities
    hard: Quantities


class Unstated(NamedTuple):
    quota: str
    containers: dict[str, list[str]]
    """By the quota's name for an amount, those that do not state it."""


def excess_in(message: str) -> Excess | None:
    if not (found := _EXCEEDED.search(message)):
        return None
    try:
        requested, used, hard = (
            {name: parse_quantity(amount) for name, _, amount in (each.partition("=") for each in listed.split(","))}
            for listed in found.groups()[1:]
        )
    except ValueError:  # A resource's name that no API server would take.
        return None
    return Excess(found[1], requested, used, hard)


def unstated_in(message: str) -> Unstated | None:
    if not (found := _UNSTATED.search(message)):
        return None
    gaps = (each.partition(" for: ") for each in found[2].split("; "))
    return Unstated(found[1], {key: containers.split(",") for key, _, containers in gaps})


def missing_class_in(message: str) -> tuple[str, str]:
    """Its kind and name, or empty strings."""
    found = _NO_CLASS.search(message)
    return (found[1] or found[3], found[2] or found[4]) if found else ("", "")


def is_out_of_range(message: str) -> bool:
    """Whether a LimitRange refuses it."""
    return bool(_OUT_OF_RANGE.search(message))
