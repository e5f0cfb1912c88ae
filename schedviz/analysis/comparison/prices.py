"""A table of prices by instance type."""

from schedviz.analysis.metrics.cost import HIGHEST_PRICE
from schedviz.cluster.documents import as_utf8, errors_naming, plain_documents
from schedviz.cluster.messages import InputError

_MOST_BYTES = 1_000_000
_MOST_TYPES = 10_000
_LONGEST_TYPE = 63  # That of a label's value.


def read_prices(text: bytes, name: str) -> dict[str, float]:
    """From YAML or JSON. Raises InputError."""
    with errors_naming(name):
        if len(text) > _MOST_BYTES:
            raise InputError(f"a table of prices may have at most {_MOST_BYTES:,} bytes")
        documents = list(plain_documents(as_utf8(text)))
        return check_prices(documents[0] if len(documents) == 1 else None)


def check_prices(table: object) -> dict[str, float]:
    """Raises InputError."""
    if not isinstance(table, dict):
        raise InputError("prices must map each instance type to a number, as in `m5.large: 0.096`")
    if len(table) > _MOST_TYPES:
        raise InputError(f"there are prices for more than {_MOST_TYPES:,} instance types")
    for name, price in table.items():
        if not isinstance(name, str) or not 0 < len(name) <= _LONGEST_TYPE or not name.isprintable():
            raise InputError(f"{str(name)[:_LONGEST_TYPE]!r} is not the name of an instance type")
        if type(price) not in (int, float) or not 0 <= price <= HIGHEST_PRICE:
            raise InputError(f"the price of {name!r} must be a number from 0 to {HIGHEST_PRICE:,.0f}")
    return {name: float(price) for name, price in table.items()}
