"""Temporary files that hold a copy of the data. Needs no Django.

Each is unlinked before anything is written to it, so that even a killed process leaves no secrets behind.
Where an open file can't be unlinked, as on Windows, `sweep` deletes what a killed process left.
"""

import errno
import math
import os
import re
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

PREFIX = ".bearpit-unfinished-"
ABANDONED_SECONDS = 10 * 60


@contextmanager
def new_file(folder: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    """Empty and private. It has a name only so that `database` can open it."""
    sweep(folder)
    descriptor, name = tempfile.mkstemp(prefix=PREFIX, dir=folder)
    try:
        with os.fdopen(descriptor, "r+b") as file:
            yield Path(name), file
    finally:
        delete(Path(name))


def uri(path: Path) -> str:
    """An SQLite URI that opens the file, but never creates it."""
    # SQLite refuses a host, as a UNC path's URI has, but takes it as the start of the path.
    return re.sub("^file://(?!/)", "file:////", path.absolute().as_uri()) + "?mode=rw"


@contextmanager
def database(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a `new_file`, in any process, and unlink it."""
    with closing(sqlite3.connect(uri(path), timeout=10, uri=True)) as connection:
        # SQLite refuses to start a journal file for a database that has no name.
        connection.executescript("PRAGMA main.journal_mode=MEMORY; PRAGMA main.synchronous=OFF")
        delete(path)
        yield connection


@contextmanager
def atomic_write(path: Path, overwrite: bool) -> Iterator[IO[bytes]]:
    """A private file that appears at `path`, whole, if the block ends well."""
    draft = path.with_name(PREFIX + secrets.token_hex(8))
    try:
        with _unnamed_file_in(path.parent) or _created(draft) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if isinstance(file.name, int):
                # Only when it is given a descriptor does Python follow the link.
                os.link(f"/proc/self/fd/{file.name}", draft, src_dir_fd=file.name)
        if overwrite:
            draft.replace(path)
        else:
            _rename_without_overwriting(draft, path)
    finally:
        delete(draft)
    with suppress(OSError):  # Windows opens no folders
        os.fsync(folder := os.open(path.parent, os.O_RDONLY))
        os.close(folder)


def sweep(folder: Path, even_new: bool = False) -> None:
    """Delete abandoned files. Pass `even_new` only under the exclusive lock: a new file may be in use."""
    latest = math.inf if even_new else time.time() - ABANDONED_SECONDS
    with suppress(OSError):  # an unreadable folder is for its writer to report
        for path in folder.glob(f"{PREFIX}*"):
            with suppress(OSError):  # it has just gone
                if path.lstat().st_mtime < latest:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _unnamed_file_in(folder: Path) -> IO[bytes] | None:
    """Only Linux can give a name to a file that has none, and not on every kind of disk."""
    if (nameless := getattr(os, "O_TMPFILE", 0)) and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, nameless | os.O_WRONLY, 0o600), "wb")
    return None


def _created(path: Path) -> IO[bytes]:
    path.touch(mode=0o600)
    return path.open("wb")


def _rename_without_overwriting(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except OSError:  # it is taken, or the disk has no links, as on a memory stick
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        draft.rename(path)


def delete(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):  # gone already or, on Windows, still open
            path.unlink()
