"""The copies that Bearpit makes unasked, in the data folder."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from vtt.backups import format, history, writing

BEFORE_UPGRADE, BEFORE_RESTORE = "before-upgrade", "before-restore"
MOST_OF_A_KIND = 3


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_path(kind: str, ending: str = "") -> Path:
    return folder() / f"{kind}-{timezone.now():%Y%m%d-%H%M%S-%f}{ending}"


def before_upgrade() -> Path:
    """It replaces one of the same shape, or an upgrade that kept failing would push out the good one."""
    ending = f"-{hashlib.sha256(str(history.applied()).encode()).hexdigest()[:8]}.{format.EXTENSION}"
    path = new_path(BEFORE_UPGRADE, ending)
    writing.write(path)
    _delete([other for other in listed(BEFORE_UPGRADE) if other.name.endswith(ending) and other != path])
    prune(BEFORE_UPGRADE, spare=path)
    return path


def before_restore() -> Path:
    path = new_path(BEFORE_RESTORE, f".{format.EXTENSION}")
    writing.write(path)
    return path


def listed(kind: str) -> list[Path]:
    """The newest first."""
    return sorted(folder().glob(f"{kind}-*.{format.EXTENSION}"), reverse=True)


def prune(kind: str, spare: Path) -> None:
    """`spare` is the newest, even if the clock has been put back."""
    _delete([path for path in listed(kind) if path != spare][MOST_OF_A_KIND - 1 :])


def clear_scratch() -> None:
    """What a killed process left. Only for whoever has the data to themselves."""
    for path in folder().glob(f"{writing.SCRATCH}*"):
        shutil.rmtree(path, ignore_errors=True)


def _delete(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # on Windows, it may be open
            path.unlink()
