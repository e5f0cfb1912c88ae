"""How much input we take. Each limit can be set in the environment, and a refusal names it."""

import os

from schedviz.cluster.messages import InputError


class Limit:
    def __init__(self, variable: str, default: int, unit: str) -> None:
        self.variable, self.unit = variable, unit
        stated = os.environ.get(variable, str(default))
        if not stated.isdecimal():
            raise InputError(f"{variable} must be a whole number of {unit}, not {stated!r}")
        self.most = int(stated)

    def __str__(self) -> str:
        in_gibibytes = self.unit == "bytes" and self.most and self.most % 1024**3 == 0
        amount = f"{self.most // 1024**3} GiB" if in_gibibytes else f"{self.most:,} {self.unit}"
        return f"the limit of {amount} ({self.variable})"

    def check(self, amount: int, subject: str = "the input is") -> None:
        if amount > self.most:
            raise PastLimit(f"{subject} past {self}")


class PastLimit(InputError):
    pass


INPUT_BYTES = Limit("SCHEDVIZ_MAX_INPUT_BYTES", 2 * 1024**3, "bytes")
FILES = Limit("SCHEDVIZ_MAX_FILES", 500_000, "files")
NODES = Limit("SCHEDVIZ_MAX_NODES", 20_000, "nodes")
PODS = Limit("SCHEDVIZ_MAX_PODS", 500_000, "pods")
NESTING = Limit("SCHEDVIZ_MAX_NESTING", 100, "levels")
ALIASED_VALUES = Limit("SCHEDVIZ_MAX_ALIASED_VALUES", 1_000_000, "values")
