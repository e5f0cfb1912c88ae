"""What the apps' models have in common."""

import uuid
import zlib
from collections.abc import Iterator

from django.conf import settings
from django.db import models

from schedviz.cluster.messages import InputError

MAX_NAME_LENGTH = 200
MAX_DRAFT_LENGTH = 200_000
CHUNK_BYTES = 4 * 2**20


class Record(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True
        ordering = ("-created_at", "id")


class Chunk(models.Model):
    """A piece of a document that may be too large for one row."""

    position = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        abstract = True
        ordering = ("position",)


def compress(document: bytes) -> Iterator[tuple[int, bytes]]:
    """The position and data of each chunk."""
    for position, start in enumerate(range(0, len(document), CHUNK_BYTES)):
        yield position, zlib.compress(document[start : start + CHUNK_BYTES], level=3)


def decompress(chunks: "models.QuerySet[Chunk]") -> Iterator[bytes]:
    """The document, in pieces. The rows are fetched at once, so that a slow reader keeps no cursor open."""
    return map(zlib.decompress, list(chunks.values_list("data", flat=True)))


def require_format(stored: int | None, known: int) -> None:
    if stored != known:
        raise InputError(f"This was stored in format {stored}, which needs a newer schedviz.")
