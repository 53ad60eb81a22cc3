"""Puts a backup in place of the data.

The backup is checked, and restored into a scratch database, first. Then its uploads are added, the real
database changes in one transaction, and only then is anything deleted.
"""

import shutil
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection

from rules.refusal import Refusal
from vtt.backups import automatic, format, live_db, rebuild, temp_files
from vtt.backups.reader import Backup
from vtt.server import data_folder
from vtt.uploads import storage


def restore(backup: Backup, overwrite: bool) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    backup.check_sums(settings.DATA_DIR)
    live_db.check_connection()
    data_folder.make(settings.DATA_DIR)
    with live_db.startup_lock(), live_db.try_exclusive_lock() as alone:
        if not alone:
            raise Refusal(
                "in_use", "A server or a backup is using %(data)s. Stop it first.", data=settings.DATA_DIR
            )
        occupied = _is_occupied(backup)
        if occupied and not overwrite:
            raise Refusal(
                "occupied",
                "There is data already in %(place)s. To replace it, keeping a copy, add --overwrite.",
                place=settings.DATA_DIR if connection.vendor == "sqlite" else "that database or folder",
            )
        automatic.sweep(even_new=True)
        with rebuild.trial_restore(backup, automatic.folder()) as restored:
            copy = _keep_a_copy() if occupied else None
            with tempfile.TemporaryDirectory(prefix=temp_files.PREFIX, dir=automatic.folder()) as temp_dir:
                _replace(backup, restored, Path(temp_dir))
        _retire_sqlite()
        if copy:
            _delete_uploads(set(storage.names()) - set(backup.manifest.uploads))
            automatic.prune(automatic.BEFORE_RESTORE, spare=copy)
    return copy


def _is_occupied(backup: Backup) -> bool:
    """Whether restoring would lose data. Moving an installation to an empty PostgreSQL doesn't."""
    has_file = data_folder.has_sqlite(settings.DATA_DIR)
    if has_file if connection.vendor == "sqlite" else live_db.applied_migrations():
        return True
    return (has_file or any(storage.names())) and backup.key() != settings.SECRET_KEY


def _keep_a_copy() -> Path:
    try:
        if live_db.applied_migrations():
            return automatic.before_restore()
    except (DatabaseError, sqlite3.Error) as error:
        if not _is_damage(error):
            raise
    return _set_aside()


def _is_damage(error: Exception) -> bool:
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _set_aside() -> Path:
    """Copy data that is too damaged to back up into a folder of its own, as plain files."""
    connection.close()
    aside = automatic.new_path("set-aside")
    aside.mkdir()
    with suppress(FileNotFoundError):
        shutil.copy(settings.DATA_DIR / data_folder.KEY_FILE, aside)
    if any(storage.names()):
        shutil.copytree(settings.MEDIA_ROOT, aside / "uploads")
    for path in _sqlite_files():
        shutil.copy(path, aside)
    if connection.vendor == "sqlite":  # nothing can be written into a ruined file
        for path in _sqlite_files():
            path.unlink()
    return aside


def _replace(backup: Backup, restored: sqlite3.Connection, temp_dir: Path) -> None:
    key = data_folder.write_key(temp_dir, backup.key())
    added = set(backup.manifest.uploads) - set(storage.names())
    try:
        _store_uploads(backup, temp_dir)
        if connection.vendor == "sqlite":
            data_folder.make_sqlite(settings.DATA_DIR)
        rebuild.install(restored)
    except Exception:  # not Ctrl-C, which may come just after the commit
        _delete_uploads(added)
        raise
    key.replace(settings.DATA_DIR / data_folder.KEY_FILE)


def _store_uploads(backup: Backup, temp_dir: Path) -> None:
    for name in backup.manifest.uploads:
        with tempfile.TemporaryFile(dir=temp_dir) as file:
            file.writelines(backup.pieces(format.UPLOADS + name))
            default_storage.save(name, File(file))


def _delete_uploads(names: set[str]) -> None:
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}
    for name in sorted(names | folders, reverse=True):
        with suppress(OSError):  # a folder that isn't empty
            default_storage.delete(name)


def _retire_sqlite() -> None:
    """After a move to PostgreSQL, move the SQLite file away, or `serve` without DATABASE_URL would use it."""
    if connection.vendor != "sqlite" and data_folder.has_sqlite(settings.DATA_DIR):
        retired = automatic.new_path("retired")
        retired.mkdir()
        for path in _sqlite_files():
            path.rename(retired / path.name)


def _sqlite_files() -> list[Path]:
    paths = (settings.DATA_DIR / f"{data_folder.DATABASE_FILE}{ending}" for ending in ("-shm", "-wal", ""))
    return [path for path in paths if path.exists()]
