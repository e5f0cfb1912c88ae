"""Raw uploads hold secrets, so they go from the socket to the database encrypted, and never to a file."""

import io
import os
import zlib
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.utils.crypto import salted_hmac

from schedviz.cluster.messages import InputError
from schedviz.cluster.reader import Source
from schedviz.web.records import CHUNK_BYTES
from schedviz.web.snapshots.models import Upload, UploadChunk

_NONCE_BYTES = 12


def _cipher(upload: Upload) -> AESGCM:
    """A key for this upload alone, derived from the server's secret key, which is not in the database."""
    return AESGCM(salted_hmac("schedviz.upload.1", upload.id.bytes, algorithm="sha256").digest())


class UploadWriter:
    """Stores a file as it arrives. Each chunk is its own transaction, so a slow client holds no lock."""

    def __init__(self, name: str) -> None:
        self.upload = Upload.objects.create(name=name)
        self._buffer = bytearray()
        self._position = 0

    def write(self, data: bytes) -> None:
        self._buffer += data
        if len(self._buffer) >= CHUNK_BYTES:
            self.flush()

    def flush(self) -> None:
        nonce = os.urandom(_NONCE_BYTES)
        sealed = _cipher(self.upload).encrypt(nonce, zlib.compress(self._buffer, level=1), b"%d" % self._position)
        UploadChunk.objects.create(upload=self.upload, position=self._position, data=nonce + sealed)
        self._buffer.clear()
        self._position += 1


def open_upload(upload: Upload) -> Source:
    cipher = _cipher(upload)
    content = io.BytesIO()
    for position, data in enumerate(upload.chunks.values_list("data", flat=True)):
        try:
            content.write(zlib.decompress(cipher.decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], b"%d" % position)))
        except InvalidTag as error:
            raise InputError(
                f"{upload.name}: the worker cannot decrypt the upload. "
                "Give the web server and the workers the same SCHEDVIZ_SECRET_KEY, then upload it again."
            ) from error
    content.seek(0)
    return Source(upload.name, content)


class StoredFile(UploadedFile):  # type: ignore[type-arg]
    """Stands for an Upload among a request's files."""

    def __init__(self, upload: Upload, size: int) -> None:
        super().__init__(io.BytesIO(), upload.name, size=size)
        self.upload = upload


class EncryptingUploadHandler(FileUploadHandler):
    def __init__(self) -> None:
        super().__init__()
        self._writers: list[UploadWriter] = []

    def new_file(self, field_name: str, file_name: str, *args: Any, **kwargs: Any) -> None:
        self._writers.append(UploadWriter(file_name))

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self._writers[-1].write(raw_data)

    def file_complete(self, file_size: int) -> StoredFile:
        self._writers[-1].flush()
        return StoredFile(self._writers[-1].upload, file_size)

    def discard_unused(self) -> None:
        """Delete the files that did not become part of a snapshot."""
        Upload.objects.filter(id__in=[writer.upload.id for writer in self._writers], snapshot=None).delete()
