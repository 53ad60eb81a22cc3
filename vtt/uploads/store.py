"""Unfinished uploads, in a folder for each person. Each name ends with the file's full size."""

import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, Storage

from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.core.zips import MB

MOST_BYTES = 1040 * MB  # the largest campaign archive, with the zip's overhead
MOST_AT_ONCE = 4  # for one person; beyond that, the oldest is discarded if it has been left alone
IDLE_SECONDS = 60
MOST_IN_A_RUSH = 24  # and beyond that, even if it hasn't
ABANDONED_SECONDS = 6 * 60 * 60
SPARE_BYTES = 100 * MB  # always left on the disk, for the database
_KEY = re.compile(r"[0-9a-f]{32}-[0-9]{1,12}")


@dataclass(frozen=True)
class Upload:
    name: str

    @property
    def key(self) -> str:
        return self.name.partition("/")[2]

    @property
    def path(self) -> Path:
        return Path(_incoming().path(self.name))

    @property
    def size(self) -> int:
        return int(self.key.split("-")[1])

    def write(self, offset: int, piece: bytes) -> None:
        """A piece may be sent again, but may leave no gap."""
        with self._open("r+b") as file:
            if not 0 <= offset <= file.seek(0, 2) or offset + len(piece) > self.size:
                raise Refusal("misplaced", "That piece doesn't fit the file. Choose the file again.")
            check_free_space(len(piece))
            file.seek(offset)
            file.write(piece)

    def open(self) -> IO[bytes]:
        file = self._open("rb")
        if file.seek(0, 2) < self.size:
            file.close()
            raise Refusal("unfinished", "Only part of that file arrived. Choose it again.")
        file.seek(0)
        return file

    @contextmanager
    def in_use(self) -> Iterator[Path]:
        """For another process to read, however long it waits. Later uploads can't push it out meanwhile."""
        self.open().close()  # refuses one that is unfinished
        aside = Path(_incoming().path(f"in-use/{self.key}"))
        aside.parent.mkdir(exist_ok=True)
        try:
            self.path.rename(aside).touch()
        except FileNotFoundError as error:
            raise _gone() from error
        try:
            yield aside
        finally:
            with suppress(OSError):  # on Windows, still open: a later sweep deletes it
                aside.rename(self.path)

    def use_up(self) -> None:
        """Succeeds once, so that a form sent twice acts once."""
        try:
            self.path.unlink()
        except FileNotFoundError as error:
            raise _gone() from error

    def discard(self) -> None:
        with suppress(OSError):  # gone already or, on Windows, still open: a later sweep deletes it
            _incoming().delete(self.name)

    def _open(self, mode: str) -> IO[bytes]:
        try:
            return _incoming().open(self.name, mode)
        except FileNotFoundError as error:
            raise _gone() from error


def begin(person: Person, size: int) -> Upload:
    check_size(size, MOST_BYTES)
    sweep()
    check_free_space(size)
    upload = Upload(_incoming().save(f"{person.pk}/{secrets.token_hex(16)}-{size}", ContentFile(b"")))
    others = sorted(_uploads_in(str(person.pk)) - {upload}, key=_modified_time, reverse=True)
    for count, other in enumerate(others[MOST_AT_ONCE - 1 :], MOST_AT_ONCE + 1):
        if count > MOST_IN_A_RUSH or time.time() - _modified_time(other) > IDLE_SECONDS:
            other.discard()
    return upload


def hold(person: Person, data: bytes) -> Upload:
    """Keep what came in one request, for a later one."""
    upload = begin(person, len(data))
    upload.write(0, data)
    return upload


def find(person: Person, key: str) -> Upload:
    name = f"{person.pk}/{key}"
    if not (_KEY.fullmatch(key) and _incoming().exists(name)):
        raise _gone()
    return Upload(name)


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal("too_big", "That file is over the limit of %(most)s MB.", most=most // MB)


def sweep() -> None:
    storage = _incoming()
    for folder in storage.listdir("")[0] if storage.exists("") else ():
        for upload in _uploads_in(folder):
            if time.time() - _modified_time(upload) > ABANDONED_SECONDS:
                upload.discard()


def _incoming() -> Storage:
    """In the data folder, since each piece may reach another process; outside MEDIA_ROOT and backups."""
    return FileSystemStorage(settings.DATA_DIR / "incoming")


def _uploads_in(folder: str) -> set[Upload]:
    return {Upload(f"{folder}/{key}") for key in _incoming().listdir(folder)[1]}


def _modified_time(upload: Upload) -> float:
    try:
        return _incoming().get_modified_time(upload.name).timestamp()
    except FileNotFoundError:
        return 0


def check_free_space(size: int) -> None:
    if shutil.disk_usage(settings.DATA_DIR).free < size + SPARE_BYTES:
        raise Refusal("disk_full", "The server's disk has no room for that file.")


def _gone() -> Refusal:
    return Refusal("gone", "That upload has been used already, or waited too long. Send it again.")
