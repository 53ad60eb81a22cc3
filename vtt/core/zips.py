"""Reads a zip that anybody may have made, in bounded memory. It extracts nothing, and needs no Django."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any, cast

from rules.refusal import Refusal

MB = 2**20
INDEX_BYTES = 4 * MB  # room for tens of thousands of files
# The other methods unpack whatever they are given in one go, however little was asked for.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ENCRYPTED = 0x1


def is_zip(start: bytes) -> bool:
    return start[:4] in (b"PK\x03\x04", b"PK\x05\x06")


class Zip:
    def __init__(self, file: IO[bytes], index_bytes: int = INDEX_BYTES) -> None:
        with _refusing_damage():
            self._zip = zipfile.ZipFile(cast(IO[bytes], _LimitedReader(file, index_bytes)))
        self.sizes = {info.filename: info.file_size for info in self._zip.infolist() if not info.is_dir()}

    def check_size(self, most: int) -> None:
        if sum(info.file_size for info in self._zip.infolist()) > most:
            raise Refusal("too_big", "That unpacks to more than the limit of %(most)s MB.", most=most // MB)

    def pieces(self, name: str) -> Iterator[bytes]:
        """Never more than the header declares: a file that is longer fails its checksum there."""
        info = self._zip.getinfo(name)
        if info.compress_type not in METHODS or info.flag_bits & ENCRYPTED:
            raise Refusal(
                "odd_zip", "That zip has a password or an unusual compression. Save it with neither."
            )
        with _refusing_damage(), self._zip.open(info) as member:
            while piece := member.read(MB):
                yield piece


class Pipe(BytesIO):
    """A buffer for streaming a zip. `tell` fails, so `ZipFile` takes it as unseekable and never rewinds."""

    def tell(self) -> int:
        raise OSError

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


class _LimitedReader:
    """Caps one read, and so the zip's index, which `ZipFile` reads at once and turns into objects."""

    def __init__(self, file: IO[bytes], most: int) -> None:
        self._file, self._most = file, most

    def read(self, size: int = -1) -> bytes:
        if size > self._most:
            raise Refusal("too_many_files", "That zip holds far too many files.")
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OSError,
        OverflowError,
        ValueError,
    ) as error:
        raise Refusal("damaged", "That file is cut off or damaged.") from error
