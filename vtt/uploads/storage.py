"""The folder of finished uploads, which several processes may share.

A file is named after its contents, is stored before the row that needs it, and is deleted only
within `deletion_lock`, once no row needs it. Backups rely on all three.
"""

import filecmp
import os
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from vtt.core import locks


class AtomicFileStorage(FileSystemStorage):
    """A file appears whole or not at all, and under the name that was asked for."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)

    def _save(self, name: str, content: File[bytes]) -> str:
        draft = str(PurePosixPath(name).with_name(f".{secrets.token_hex(8)}"))
        try:
            super()._save(draft, content)  # type: ignore[misc]
            with Path(self.path(draft)).open("r+b") as file:
                os.fsync(file.fileno())
            try:
                Path(self.path(draft)).replace(self.path(name))
            except PermissionError:  # Windows replaces no file that is being read
                if not (self.exists(name) and filecmp.cmp(self.path(draft), self.path(name), shallow=False)):
                    raise
        finally:
            with suppress(OSError):
                self.delete(draft)
        return name


def files_lock() -> AbstractContextManager[None]:
    """Hold it while adding, listing or deleting files that belong together, such as a map's tiles."""
    return locks.exclusive("shelf")


def deletions_paused() -> AbstractContextManager[None]:
    """While a backup holds this, `deletion_lock` yields False."""
    return locks.shared("clearing")


@contextmanager
def deletion_lock() -> Iterator[bool]:
    """Whether files may be deleted now. While a backup is being made, they wait for the next sweep."""
    with files_lock(), locks.exclusive_if_free("clearing") as allowed:
        yield allowed


def names(folder: str = "") -> Iterator[str]:
    """Every file but the hidden ones, which are unfinished writes or the likes of .DS_Store."""
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in sorted(files) if not name.startswith("."))
    for name in sorted(set(folders) - {"lost+found"}):
        if not name.startswith("."):
            yield from names(f"{folder}{name}/")
