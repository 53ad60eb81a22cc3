"""The files of an archive, whether it is a zip, a folder or `campaign.json` alone."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from rules.refusal import Refusal
from vtt.campaigns.archive.parser import not_a_campaign
from vtt.core.zips import MB, Zip, is_zip

DOCUMENT = "campaign.json"
PICTURES = "pictures/"
SECTIONS = "sections/"
MOST_BYTES = 1024 * MB
DOCUMENT_BYTES = 64 * MB
FILE_BYTES = 100 * MB


@dataclass(frozen=True)
class Source:
    sizes: Mapping[str, int]
    pieces: Callable[[str], Iterator[bytes]]

    def read(self, name: str, most: int = FILE_BYTES) -> bytes:
        self.check(name, most)
        return b"".join(self.pieces(name))

    def check(self, name: str, most: int = FILE_BYTES) -> None:
        if name not in self.sizes:
            raise Refusal("missing", "The archive has no %(name)s.", name=name)
        if self.sizes[name] > most:
            raise Refusal("too_big", "%(name)s is over the limit of %(most)s MB.", name=name, most=most // MB)

    def check_total(self) -> None:
        if sum(self.sizes.values()) > MOST_BYTES:
            raise Refusal("too_big", "A campaign can be 1 GB at most, unpacked.")

    def under(self, folder: str) -> "Source":
        sizes = {name[len(folder) :]: size for name, size in self.sizes.items() if name.startswith(folder)}
        return Source(sizes, lambda name: self.pieces(folder + name))


@contextmanager
def opened(given: Path | IO[bytes]) -> Iterator[Source]:
    if not isinstance(given, Path):
        yield _of_file(given)
    elif given.is_dir():
        yield _of_folder(given)
    else:
        with _open(given) as file:
            yield _of_file(file)


def _of_file(file: IO[bytes]) -> Source:
    file.seek(0)
    if not is_zip(file.read(4)):
        return Source({DOCUMENT: file.seek(0, 2)}, lambda name: _pieces(file))
    packed = Zip(file)
    # Somebody who unpacks an archive and zips it again often zips the folder around it too.
    found = [name for name in packed.sizes if name.split("/")[-1] == DOCUMENT]
    if not found:
        raise not_a_campaign()
    return Source(packed.sizes, packed.pieces).under(min(found, key=len).removesuffix(DOCUMENT))


def _of_folder(folder: Path) -> Source:
    def pieces(name: str) -> Iterator[bytes]:
        with _open(folder / name) as file:
            yield from _pieces(file)

    paths = [*folder.glob(DOCUMENT), *folder.glob(f"{PICTURES}*"), *folder.glob(f"{SECTIONS}*/**/*")]
    return Source({p.relative_to(folder).as_posix(): p.stat().st_size for p in paths if p.is_file()}, pieces)


def _open(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise Refusal(
            "unreadable", "%(name)s can't be read: %(cause)s.", name=path.name, cause=error.strerror
        ) from error


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while piece := file.read(MB):
        yield piece
