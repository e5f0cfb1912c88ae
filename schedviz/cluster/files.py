"""The files in what a user gives us: a file, a folder, or an archive. Nothing is ever written out."""

import gzip
import io
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from schedviz.cluster.documents import errors_naming
from schedviz.cluster.limits import FILES, INPUT_BYTES
from schedviz.cluster.messages import InputError

_GZIP, _ZIP, _TAR = b"\x1f\x8b", b"PK\x03\x04", b"ustar"
_TAR_MARK_AT = 257
_ARCHIVES_DEEP = 3
_CHUNK = 2**20
# Logs can quote whole objects, so they must not be read. The rest is what macOS and Git leave lying about.
_PASSED_OVER = re.compile(r"(\.log|\.log[.-][^/]*|(^|/)logs?\.txt)$|(^|/)(\._|__MACOSX/|\.git/)")


class Source(NamedTuple):
    name: str
    stream: IO[bytes]
    is_member: bool = False
    """It was found in a folder or an archive, where files that hold no objects are to be expected."""


class File(NamedTuple):
    name: str
    data: bytes
    is_member: bool


def sources_at(path: Path) -> Iterator[Source]:
    """The file, or all those under the folder. Raises OSError."""
    if not path.is_dir():
        with path.open("rb") as stream:
            yield Source(str(path), stream)
        return
    for member in sorted(path.rglob("*")):
        if member.is_file() and not _PASSED_OVER.search(member.relative_to(path).as_posix()):
            with member.open("rb") as stream:
                yield Source(str(member), stream, is_member=True)


class Unpacker:
    """Counts what it unpacks against the limits, before it holds it in memory."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def files(self, source: Source) -> Iterator[File]:
        stream = source.stream
        with errors_naming(source.name):
            if stream.seekable():
                start = stream.tell()
                INPUT_BYTES.check(stream.seek(0, os.SEEK_END) - start)
                stream.seek(start)
            data = stream.read() if stream.seekable() else stream.read(INPUT_BYTES.most + 1)
        yield from self._opened(File(source.name, data, source.is_member), _ARCHIVES_DEEP)

    def _count(self, size: int) -> None:
        self._bytes, self._files = self._bytes + size, self._files + 1
        INPUT_BYTES.check(self._bytes, "once unpacked, the input is")
        FILES.check(self._files)

    def _opened(self, file: File, depth: int) -> Iterator[File]:
        if not (file.data.startswith((_GZIP, _ZIP)) or _is_tar(file.data)):
            if depth == _ARCHIVES_DEEP:
                with errors_naming(file.name):
                    self._count(len(file.data))
            yield file
        elif depth:
            for member in self._members(file):
                yield from self._opened(member, depth - 1)
        else:
            raise InputError(f"{file.name}: archives are nested past the limit of {_ARCHIVES_DEEP}")

    def _members(self, archive: File) -> Iterator[File]:
        with errors_naming(archive.name):
            try:
                if archive.data.startswith(_ZIP):
                    yield from self._in_zip(archive)
                elif _is_tar(archive.data):
                    if not archive.data.endswith(bytes(tarfile.BLOCKSIZE)):
                        raise EOFError  # tarfile takes a cut between two members for the end.
                    yield from self._in_tar(archive, io.BytesIO(archive.data))
                else:
                    yield from self._in_gzip(archive)
            except (
                EOFError,
                OSError,
                ValueError,
                RuntimeError,
                zlib.error,
                tarfile.TarError,
                zipfile.BadZipFile,
            ) as error:
                if isinstance(error, InputError):
                    raise
                raise InputError(f"the archive is cut off, damaged or encrypted ({type(error).__name__})") from None

    def _in_gzip(self, archive: File) -> Iterator[File]:
        with gzip.open(io.BytesIO(archive.data)) as stream:
            # Its stated size wraps at 4 GiB and can lie, so unpack it once just to measure it.
            is_tar, size = _is_tar(head := stream.read(_CHUNK)), len(head)
            while chunk := stream.read(_CHUNK):
                INPUT_BYTES.check(self._bytes + (size := size + len(chunk)), "once unpacked, the input is")
            stream.seek(0)
            if is_tar:
                yield from self._in_tar(archive, stream)  # type: ignore[arg-type]
            else:
                self._count(size)
                yield archive._replace(data=stream.read(size))

    def _in_tar(self, archive: File, stream: IO[bytes]) -> Iterator[File]:
        wanted = []
        with tarfile.open(fileobj=stream, mode="r|") as tar:
            for entry in tar:
                self._count(entry.size)
                if entry.isfile() and not _PASSED_OVER.search(entry.name) and (content := tar.extractfile(entry)):
                    wanted.append(File(f"{archive.name}/{entry.name}", content.read(), True))
        yield from sorted(wanted, key=_by_path)

    def _in_zip(self, archive: File) -> Iterator[File]:
        with zipfile.ZipFile(io.BytesIO(archive.data)) as zipped:
            wanted = [
                each for each in zipped.infolist() if not each.is_dir() and not _PASSED_OVER.search(each.filename)
            ]
            for entry in wanted:
                self._count(entry.file_size)
            for entry in sorted(wanted, key=lambda each: each.filename.split("/")):
                with zipped.open(entry) as content:
                    yield File(f"{archive.name}/{entry.filename}", content.read(entry.file_size), True)


def _is_tar(data: bytes) -> bool:
    return data.startswith(_TAR, _TAR_MARK_AT) and b"\0" in data[:_TAR_MARK_AT]


def _by_path(file: File) -> list[str]:
    """The order of a folder's files, so that packing it changes nothing."""
    return file.name.split("/")
