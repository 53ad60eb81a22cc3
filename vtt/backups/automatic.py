"""Where automatic backups are kept, and those made before an upgrade or a restore."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from vtt.backups import format, live_db, temp_files, writer

BEFORE_UPGRADE, BEFORE_RESTORE, DAILY = "before-upgrade", "before-restore", "daily"
MOST_OF_A_KIND = 3  # before-upgrade and before-restore; daily.py has its own limit


@dataclass(frozen=True)
class Copy:
    path: Path
    made: datetime
    size: int


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def daily_folder() -> Path | None:
    """None if daily backups are off. It may not exist yet."""
    given = os.environ.get("BEARPIT_BACKUP_DIR", "").strip()
    if given.lower() == "off":
        return None
    given = os.path.expanduser(given)  # noqa: PTH111 (Path's raises for a user that doesn't exist)
    return Path(given).absolute() if given else settings.DATA_DIR / "backups"


def new_name(kind: str, ending: str) -> str:
    return f"{kind}-{timezone.now():%Y%m%d-%H%M%S-%f}{ending}"


def new_path(kind: str, ending: str = "") -> Path:
    return folder() / new_name(kind, ending)


def before_upgrade() -> Path:
    """Replaces any backup with the same migrations, so that repeated failed upgrades can't prune the rest."""
    schema = hashlib.sha256(str(live_db.applied_migrations()).encode()).hexdigest()[:8]
    ending = f"-{schema}.{format.EXTENSION}"
    path = new_path(BEFORE_UPGRADE, ending)
    writer.write(path)
    temp_files.delete(*(one for one in listed(BEFORE_UPGRADE) if one.name.endswith(ending) and one != path))
    prune(BEFORE_UPGRADE, spare=path)
    return path


def before_restore() -> Path:
    path = new_path(BEFORE_RESTORE, f".{format.EXTENSION}")
    writer.write(path)
    return path


def listed(kind: str) -> list[Path]:
    """The newest first."""
    return sorted(folder().glob(f"{kind}-*.{format.EXTENSION}"), reverse=True)


def copies(place: Path, kind: str) -> list[Copy]:
    """The newest first. An unreadable folder gives none, so that the admin's pages still load."""
    found = []
    with suppress(OSError):
        for path in place.glob(f"{kind}-*.{format.EXTENSION}"):
            with suppress(FileNotFoundError):  # another process has just pruned it
                stat = path.stat()
                found.append(Copy(path, datetime.fromtimestamp(stat.st_mtime, UTC), stat.st_size))
    return sorted(found, key=lambda copy: (copy.made, copy.path), reverse=True)


def prune(kind: str, spare: Path) -> None:
    """`spare` is the newest, even if the clock has been put back."""
    temp_files.delete(*[path for path in listed(kind) if path != spare][MOST_OF_A_KIND - 1 :])


def sweep(even_new: bool = False) -> None:
    """Delete what killed processes left."""
    for place in filter(None, {folder(), daily_folder()}):
        temp_files.sweep(place, even_new)
