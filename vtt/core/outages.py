"""Recognises exceptions that mean a disk, database or Redis outage (a 503) rather than a bug (a 500)."""

import errno
import logging
import math
import sqlite3
import time
from enum import Enum

from django.utils.translation import gettext_noop


class Outage(Enum):
    DISK = gettext_noop("The server's disk is full, or can't be written to.")
    LOCKED = gettext_noop("The server's database is locked by other work.")
    CROWDED = gettext_noop("The server's database is down, or has no connection to spare.")
    GONE = gettext_noop("The server can't reach its database.")
    REDIS = gettext_noop("The server can't reach Redis, which its processes share.")


_DISK_ERRNOS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO}
_SQLITE = {
    sqlite3.SQLITE_FULL: Outage.DISK,
    # A quota, or no room for the journal's index, is reported as one of these.
    sqlite3.SQLITE_IOERR: Outage.DISK,
    sqlite3.SQLITE_READONLY: Outage.DISK,
    sqlite3.SQLITE_BUSY: Outage.LOCKED,
    sqlite3.SQLITE_LOCKED: Outage.LOCKED,
    sqlite3.SQLITE_CANTOPEN: Outage.GONE,
}
# By name, since importing the drivers would slow the start of every command.
_BY_CLASS = {
    "psycopg.DiskFull": Outage.DISK,
    "psycopg.IoError": Outage.DISK,
    "psycopg.ReadOnlySqlTransaction": Outage.DISK,
    "psycopg.LockNotAvailable": Outage.LOCKED,
    "psycopg.TooManyConnections": Outage.CROWDED,
    "psycopg_pool.PoolTimeout": Outage.CROWDED,
    "psycopg_pool.TooManyRequests": Outage.CROWDED,
    "psycopg.AdminShutdown": Outage.GONE,
    "psycopg.CrashShutdown": Outage.GONE,
    "psycopg.CannotConnectNow": Outage.GONE,
    "psycopg.ConnectionFailure": Outage.GONE,
    "psycopg.ConnectionTimeout": Outage.GONE,
    "psycopg.OperationalError": Outage.GONE,  # whatever the database itself reports has a subclass
    "redis.ConnectionError": Outage.REDIS,
    "redis.TimeoutError": Outage.REDIS,
    "redis.BusyLoadingError": Outage.REDIS,
}


def outage_behind(error: BaseException | None) -> tuple[Outage, BaseException] | None:
    """The outage, and the error that showed it, however libraries have wrapped that."""
    seen = set()
    while error is not None and id(error) not in seen:
        if outage := _outage_of(error):
            return outage, error
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return None


def _outage_of(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.DISK if error.errno in _DISK_ERRNOS else None
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)  # the low byte is the kind
    kind = type(error)
    return _BY_CLASS.get(f"{kind.__module__.partition('.')[0]}.{kind.__name__}")


QUIET_SECONDS = 60


class OutageLogFilter(logging.Filter):
    """Logs each kind of outage once a minute. Every request fails alike, and the log could fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._last_logged: dict[Outage, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        found = outage_behind(record.exc_info[1]) if record.exc_info else None
        if found is None:
            return True
        outage, error = found
        now = time.monotonic()
        if now - self._last_logged.get(outage, -math.inf) < QUIET_SECONDS:
            return False
        self._last_logged[outage] = now
        record.msg, record.args = "%s (%s)", (outage.value, " ".join(str(error).split()))
        record.exc_info = record.exc_text = None
        return True
