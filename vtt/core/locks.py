"""Locks among all the threads and processes that share the data folder. The OS frees a dead holder's.

Each is an empty SQLite file, since SQLite has shared and exclusive locks on every system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from django.conf import settings

from vtt.core.threads import leave_queue

TRY_SECONDS = 0.1  # short, since Ctrl-C is handled only between tries


@contextmanager
def _wait_for(begin: str, name: str) -> Iterator[None]:
    with _opened(name, TRY_SECONDS) as lock:
        while not _take(lock, begin):
            leave_queue()
        yield


shared = partial(_wait_for, "BEGIN")
exclusive = partial(_wait_for, "BEGIN EXCLUSIVE")  # not re-entrant


@contextmanager
def exclusive_if_free(name: str) -> Iterator[bool]:
    with _opened(name, 0) as lock:
        yield _take(lock, "BEGIN EXCLUSIVE")


def _opened(name: str, seconds: float) -> closing[sqlite3.Connection]:
    folder = settings.DATA_DIR / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(folder / name, timeout=seconds, isolation_level=None, check_same_thread=False)
    return closing(lock)


def _take(lock: sqlite3.Connection, begin: str) -> bool:
    try:
        lock.execute("PRAGMA journal_mode=MEMORY")  # so that it works on a full disk
        lock.execute(begin)
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        lock.rollback()
        return False
    return True
