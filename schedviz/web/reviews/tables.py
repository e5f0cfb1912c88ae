"""A comparison's long lists, stored as a run's are."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Condition
from typing import Generic, TypeVar

import msgspec
from cachetools import LRUCache, cached

from schedviz.analysis.comparison.results import Move, WorkloadChange
from schedviz.web.records import compress, decompress, require_format
from schedviz.web.reviews.models import COMPARISON_FORMAT, Pair, PairChunk

Row = TypeVar("Row", bound=msgspec.Struct)

_CACHED_LISTS = 8


@dataclass(frozen=True)
class Table(Generic[Row]):
    name: str
    row_type: type[Row]

    def chunks(self, pair: Pair, rows: Sequence[Row]) -> list[PairChunk]:
        pieces = compress(msgspec.json.encode(rows))
        return [PairChunk(pair=pair, table=self.name, position=position, data=data) for position, data in pieces]

    @cached(LRUCache(_CACHED_LISTS), key=lambda table, pair: (table, pair.revision_id, pair.id), condition=Condition())
    def read(self, pair: Pair) -> list[Row]:
        """Of a revision that has succeeded. Requests share the list, so do not change it."""
        require_format(pair.revision.format_version, COMPARISON_FORMAT)
        document = b"".join(decompress(pair.chunks.filter(table=self.name)))
        return msgspec.json.decode(document, type=list[self.row_type])  # type: ignore[name-defined]


MOVES = Table("moves", Move)
WORKLOADS = Table("workloads", WorkloadChange)
