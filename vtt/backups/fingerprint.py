"""A digest of a live database, which differs once there is something new to back up. Needs no Django."""

import hashlib
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import psycopg

from vtt.backups import dump
from vtt.backups.dump import quoted

# These change even when nobody plays. They are backed up, but a change to them doesn't call for a backup.
HOUSEKEEPING_TABLES = {"django_session", "dojo_crowd_broadcast", "rooms_deadline", "rooms_receipt"}
HOUSEKEEPING_COLUMNS = {
    "api_token": {"last_used"},
    "discord_webhook": {"failures", "held_until", "last_posted", "not_before", "read_up_to", "trouble"},
    "rooms_room": {"routine_writes", "version"},
}


def of_sqlite(file: Path) -> str:
    with dump.opened(file) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return _digest(database, [name for (name,) in tables])


def of_postgresql(parameters: dict[str, Any]) -> str:
    with psycopg.connect(**parameters) as database:
        return _digest(database, dump.postgresql_tables(database))


def _digest(database: sqlite3.Connection | psycopg.Connection[Any], tables: list[str]) -> str:
    """The rows' hashes are added up, since PostgreSQL gives them in any order."""
    total = 0
    for table in set(dump.own_tables(tables, dump.migrations_in(database))) - HOUSEKEEPING_TABLES:
        described = database.execute(f"SELECT * FROM {quoted(table)} LIMIT 0").description or ()
        names = sorted({column[0] for column in described} - HOUSEKEEPING_COLUMNS.get(table, set()))
        for row in _rows(database, f"SELECT {', '.join(map(quoted, names))} FROM {quoted(table)}"):
            total += int.from_bytes(hashlib.sha256(repr((table, row)).encode()).digest())
    return f"{total % 2**256:064x}"


def _rows(database: sqlite3.Connection | psycopg.Connection[Any], query: str) -> Iterable[object]:
    if isinstance(database, sqlite3.Connection):
        return database.execute(query)
    return database.cursor().stream(query)
