"""The folder that holds the database and the secret key."""

import os
import secrets
import sys
import tempfile
from pathlib import Path

import platformdirs

DATABASE_FILE = "bearpit.sqlite3"
KEY_FILE = "secret_key"


def usual() -> Path:
    """The Microsoft Store's Python has a private AppData, which is deleted with it, so it uses home."""
    app_data = platformdirs.user_data_path("bearpit", appauthor=False)
    at_home = Path.home() / "Bearpit data"
    is_from_the_store = "PythonSoftwareFoundation." in sys.base_prefix
    if not app_data.exists() and (is_from_the_store or at_home.exists()):
        return at_home
    return app_data.resolve() if is_from_the_store else app_data  # so that `serve` says where it really is


def secret_key(folder: Path) -> str:
    """The folder's key, or a throwaway one: most commands need none, and must not make the folder."""
    try:
        return _read_key(folder) or _new_key()
    except OSError:
        return _new_key()


def make(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # fails more plainly than SQLite would


def make_sqlite(folder: Path) -> None:
    """Made here, so that it is private even in a folder that was already there and is not."""
    if not (folder / DATABASE_FILE).exists():
        (folder / DATABASE_FILE).touch(mode=0o600)


def has_sqlite(folder: Path) -> bool:
    return (folder / DATABASE_FILE).is_file() and (folder / DATABASE_FILE).stat().st_size > 0


def get_or_create_key(folder: Path) -> str:
    """The folder's key, which is made if need be. Only one process at a time may ask."""
    if not ((folder / KEY_FILE).exists() and _read_key(folder)):
        write_key(folder, _new_key())
    return _read_key(folder)


def write_key(folder: Path, key: str) -> Path:
    path = folder / KEY_FILE
    path.touch(mode=0o600)
    with path.open("w", encoding="ascii") as file:
        print(key, end="", file=file, flush=True)
        os.fsync(file.fileno())
    return path


def _read_key(folder: Path) -> str:
    return (folder / KEY_FILE).read_text(encoding="ascii", errors="replace").strip()


def _new_key() -> str:
    return secrets.token_urlsafe(50)
