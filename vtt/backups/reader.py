"""Opens a backup, and checks all of it. Whatever is wrong with one is a `Refusal`."""

import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from rules.refusal import Refusal
from vtt.backups import dump, format, live_db, temp_files
from vtt.core.zips import MB, Zip, is_zip

BYTES_PER_NAME = 200  # in the zip's index; the manifest needs about twice that
SCRATCH_DATABASES = 3  # besides the one installed: the unpacked one, the trial restore, and a journal


class Backup:
    def __init__(self, file: IO[bytes]) -> None:
        if not is_zip(file.read(4)):
            raise _not_a_backup()
        self._zip = Zip(file, index_bytes=format.MOST_FILES * BYTES_PER_NAME)
        self.manifest = self._read_manifest()
        self._check_names()
        if newer := live_db.unknown_migrations(self.manifest.migrations):
            raise _newer(newer[0][:80])

    def check_sums(self, destination: Path) -> None:
        """Read every byte, unless there are more of them than `destination` could hold."""
        unpacked = sum(member.size for member in self.manifest.files.values())
        scratch = SCRATCH_DATABASES * self.manifest.files[format.DATABASE].size
        check_free_space(destination, unpacked + scratch)
        self.key()
        for name in self.manifest.files:
            for _ in self.pieces(name):
                pass

    @contextmanager
    def opened_database(self, folder: Path) -> Iterator[sqlite3.Connection]:
        """Unpacked into a scratch file in `folder`, and found sound."""
        with temp_files.new_file(folder) as (path, file), temp_files.database(path) as database:
            file.writelines(self.pieces(format.DATABASE))
            file.flush()
            self._check_database(database)
            yield database

    def key(self) -> str:
        fits = self.manifest.files[format.KEY].size <= format.MOST_KEY_BYTES
        key = b"".join(self.pieces(format.KEY)).strip() if fits else b""
        if not (key and key.isascii()):
            raise _damaged(format.KEY)
        return key.decode()

    def pieces(self, name: str) -> Iterator[bytes]:
        digest = hashlib.sha256()
        try:
            for piece in self._zip.pieces(name):
                digest.update(piece)
                yield piece
        except Refusal as refusal:
            raise (_damaged(name) if refusal.code == "damaged" else refusal) from None
        if digest.hexdigest() != self.manifest.files[name].sha256:
            raise _damaged(name)

    def _read_manifest(self) -> format.Manifest:
        sizes = self._zip.sizes
        if format.MANIFEST not in sizes:
            if any(name.endswith("campaign.json") for name in sizes):
                raise Refusal("a_campaign", "That is one campaign, not a backup. Import it under Prepare.")
            raise _not_a_backup()
        if sizes[format.MANIFEST] > MB + 2 * BYTES_PER_NAME * len(sizes):
            raise _damaged(format.MANIFEST)
        text = b"".join(self._zip.pieces(format.MANIFEST))
        try:
            version = format.ManifestHeader.model_validate_json(text).version
        except ValidationError:
            raise _not_a_backup() from None
        if version > format.VERSION:
            raise _newer(f"format {version}")
        try:
            return format.Manifest.model_validate_json(text)
        except ValidationError:
            raise _damaged(format.MANIFEST) from None

    def _check_names(self) -> None:
        listed, sizes = self.manifest.files, self._zip.sizes
        for name in sorted({*listed, *sizes, format.DATABASE, format.KEY} - {format.MANIFEST}):
            if name not in sizes:
                raise Refusal("missing", "That backup has lost %(name)r.", name=name[:120])
            if name not in listed or not format.is_member(name):
                raise Refusal("stray", "%(name)r has no place in a backup.", name=name[:120])
            if sizes[name] != listed[name].size:
                raise _damaged(name)

    def _check_database(self, database: sqlite3.Connection) -> None:
        try:
            # A view in a table's place could give rows without end.
            views = database.execute("SELECT lower(name) FROM sqlite_master WHERE type = 'view'")
            sound = (
                not dump.own_tables((name for (name,) in views), self.manifest.migrations)
                and database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
                and not database.execute("PRAGMA foreign_key_check").fetchone()
                and dump.migrations_in(database) == self.manifest.migrations
            )
        except (sqlite3.Error, UnicodeDecodeError):  # SQLite's message can quote the damaged bytes
            sound = False
        if not sound:
            raise _damaged(format.DATABASE)


def check_free_space(destination: Path, size: int) -> None:
    folder = next(path for path in (destination, *destination.parents) if path.exists())
    if (free := shutil.disk_usage(folder).free) < size:
        raise Refusal(
            "disk_full",
            "That needs %(needed)s MB, and the disk has %(free)s MB free.",
            needed=-(-size // MB),
            free=free // MB,
        )


def _not_a_backup() -> Refusal:
    return Refusal("not_a_backup", "That is not a Bearpit backup.")


def _damaged(name: str) -> Refusal:
    return Refusal("damaged", "That backup is damaged: %(name)r is not as it was written.", name=name[:120])


def _newer(sign: str) -> Refusal:
    return Refusal("newer", "That backup is from a newer Bearpit (%(sign)r). Upgrade first.", sign=sign)
