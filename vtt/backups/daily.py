"""The backup that a server makes by itself, once a day, if anything has changed."""

import logging
import shutil
import threading
import time
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from rules.refusal import Refusal
from vtt.accounts.models import Person
from vtt.backups import automatic, dump, format, live_db, temp_files, writer
from vtt.backups.errors import FAILURES, cause_of
from vtt.backups.reader import check_free_space
from vtt.core import locks, process_pool
from vtt.uploads import storage
from vtt.uploads.store import SPARE_BYTES

logger = logging.getLogger(__name__)

FIRST_CHECK_SECONDS = 30
CHECK_SECONDS = 60 * 60
DUE_AFTER = timedelta(days=1)
CLOCK_SLACK = timedelta(hours=1)  # a network disk has a clock of its own
MOST_KEPT = 7
SHARE_OF_FREE_DISK = 1 / 4


@dataclass(frozen=True)
class Failure:
    at: datetime
    error: Exception

    @property
    def cause(self) -> str:
        return cause_of(self.error)


# In memory, since the likeliest cause is a full disk. Each process tries the backup, so each has its own.
_failure: Failure | None = None


def start() -> None:
    threading.Thread(target=_check_hourly, name="daily-backup", daemon=True).start()


def copies() -> list[automatic.Copy]:
    """The newest first."""
    folder = automatic.daily_folder()
    return automatic.copies(folder, automatic.DAILY) if folder else []


def failure() -> Failure | None:
    """Why this process's last try failed, unless another process has made a backup since."""
    failed = _failure
    return None if not failed or any(failed.at < copy.made <= timezone.now() for copy in copies()) else failed


def check() -> None:
    """Make one if it is due. A failure is logged, and remembered for the host's pages."""
    global _failure
    try:
        automatic.sweep()
        if folder := automatic.daily_folder():
            with locks.exclusive("daily-backup"):
                _back_up_if_due(folder)
    except Exception as error:
        logger.error("The daily backup failed: %s", cause_of(error), exc_info=not isinstance(error, FAILURES))
        _failure = Failure(timezone.now(), error)
    else:
        _failure = None


def _check_hourly() -> None:
    time.sleep(FIRST_CHECK_SECONDS)
    while True:
        check()
        connection.close()
        time.sleep(CHECK_SECONDS)


def _back_up_if_due(folder: Path) -> None:
    # One from the future was made before the clock was put back, and must not hold up the others.
    newest = next((copy for copy in copies() if copy.made < timezone.now() + CLOCK_SLACK), None)
    if newest:
        _prune(folder, spare=newest.path)
        if timezone.now() - newest.made <= DUE_AFTER:
            return
    live_db.check_connection()
    if not Person.objects.exists():
        return
    # Taken before the copy, so that a change made meanwhile counts as new tomorrow.
    now = _fingerprint()
    if newest and now == _fingerprint_in(newest.path):
        return
    if folder.resolve().is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise Refusal("in_the_data", "That is among the data itself. Choose another place.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    check_free_space(folder, _space_needed())
    path = folder / automatic.new_name(automatic.DAILY, f".{format.EXTENSION}")
    writer.write(path, in_server=True, comment=now)
    _prune(folder, spare=path)


def _fingerprint() -> bytes:
    if connection.vendor == "sqlite":
        return process_pool.run(dump.sqlite_digest, Path(connection.settings_dict["NAME"])).encode()
    return process_pool.run(dump.postgresql_digest, live_db.postgresql_parameters()).encode()


def _fingerprint_in(backup: Path) -> bytes:
    try:
        with zipfile.ZipFile(backup) as archive:
            return archive.comment
    except (OSError, zipfile.BadZipFile):
        return b""


def _space_needed() -> int:
    """For the database, its copy in the zip and the uploads, and for play to go on afterwards."""
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"]).stat().st_size
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            (database,) = cursor.fetchone()
    uploads = 0
    for name in storage.names():
        with suppress(FileNotFoundError):
            uploads += default_storage.size(name)
    return 2 * database + uploads + SPARE_BYTES


def _prune(folder: Path, spare: Path) -> None:
    """Delete the oldest while there are too many, or they take too much room. `spare` always stays."""
    left = sorted(copies(), key=lambda copy: copy.path != spare)
    free = shutil.disk_usage(folder).free
    while len(left) > 1 and (
        len(left) > MOST_KEPT or sum(copy.size for copy in left) > free * SHARE_OF_FREE_DISK
    ):
        oldest = left.pop()
        temp_files.delete(oldest.path)
        free += oldest.size
