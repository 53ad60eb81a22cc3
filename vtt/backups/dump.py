"""Copies a live database as of one moment, or takes a digest to see if it has changed. Needs no Django."""

import hashlib
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import psycopg
from psycopg.types.string import TextLoader

from vtt.backups import temp_files


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def opened(file: Path) -> closing[sqlite3.Connection]:
    """Fails if the file is missing, where SQLite would create it."""
    return closing(sqlite3.connect(temp_files.uri(file), timeout=10, uri=True))


def migrations_in(database: sqlite3.Connection | psycopg.Connection[Any]) -> list[str]:
    return sorted(
        f"{app}.{name}" for app, name in database.execute("SELECT app, name FROM django_migrations")
    )


def own_tables(tables: Iterable[str], migrations: Iterable[str]) -> list[str]:
    """Whatever else shares the database is neither copied nor dropped."""
    prefixes = ("django_", *(f"{name.partition('.')[0]}_" for name in migrations))
    return sorted(table for table in tables if table.startswith(prefixes))


def postgresql_tables(database: psycopg.Connection[Any]) -> list[str]:
    tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    return [name for (name,) in tables]


def from_sqlite(file: Path, target: Path) -> list[str]:
    """Returns its migrations. Copies rows, since a copy of pages would keep traces of deleted ones."""
    # VACUUM INTO would do this, but can't write to a file that has been unlinked.
    with temp_files.database(target) as copy, copy:
        copy.execute("ATTACH ? AS live", [temp_files.uri(file)])
        copy.execute("BEGIN")
        migrations = migrations_in(copy)
        schema = copy.execute("SELECT type, tbl_name, sql FROM live.sqlite_master WHERE sql <> ''").fetchall()
        tables = own_tables((table for kind, table, _ in schema if kind == "table"), migrations)
        for kind, table, sql in schema:
            if kind in ("table", "index") and table in tables:
                copy.execute(sql)
        for table in [*tables, "sqlite_sequence"]:
            copy.execute(f"DELETE FROM main.{quoted(table)}")  # the inserts have filled sqlite_sequence
            copy.execute(f"INSERT INTO main.{quoted(table)} SELECT * FROM live.{quoted(table)}")
    return migrations


def from_postgresql(parameters: dict[str, Any], target: Path) -> list[str]:
    """Returns its migrations."""
    with temp_files.database(target) as copy, copy, psycopg.connect(**parameters) as source:
        source.isolation_level, source.read_only = psycopg.IsolationLevel.REPEATABLE_READ, True
        source.adapters.register_loader("jsonb", TextLoader)
        migrations = migrations_in(source)
        copy.execute("BEGIN")
        for table in own_tables(postgresql_tables(source), migrations):
            _copy_table(source, table, copy)
    return migrations


def _copy_table(source: psycopg.Connection[Any], table: str, copy: sqlite3.Connection) -> None:
    """Its columns have no types and no constraints: restoring gets those from the migrations."""
    last_ids = dict(
        source.execute(
            "SELECT attname, pg_sequence_last_value(pg_get_serial_sequence(%(table)s::text, attname))"
            " FROM pg_attribute WHERE attrelid = %(table)s::text::regclass AND attidentity <> ''",
            {"table": quoted(table)},
        ).fetchall()
    )
    with source.cursor("rows") as rows:
        rows.itersize = 1000
        rows.execute(f"SELECT * FROM {quoted(table)}")
        names = [column.name for column in rows.description or ()]
        columns = [quoted(name) + " INTEGER PRIMARY KEY AUTOINCREMENT" * (name in last_ids) for name in names]
        copy.execute(f"CREATE TABLE {quoted(table)} ({', '.join(columns)})")
        insert = f"INSERT INTO {quoted(table)} VALUES ({', '.join('?' * len(names))})"
        copy.executemany(insert, ([_as_in_sqlite(value) for value in row] for row in rows))
    for last in filter(None, last_ids.values()):
        copy.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
        copy.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last])


def _as_in_sqlite(value: object) -> object:
    if isinstance(value, datetime):
        value = value.astimezone(UTC).replace(tzinfo=None)
    return str(value) if isinstance(value, date) else value


# These change even when nobody plays. They are backed up, but a change to them doesn't call for a backup.
HOUSEKEEPING_TABLES = {"django_session", "dojo_crowd_broadcast", "rooms_deadline", "rooms_receipt"}
HOUSEKEEPING_COLUMNS = {
    "api_token": {"last_used"},
    "discord_webhook": {"failures", "held_until", "last_posted", "not_before", "read_up_to", "trouble"},
    "rooms_room": {"version"},
}


def sqlite_digest(file: Path) -> str:
    with opened(file) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return _digest(database, [name for (name,) in tables])


def postgresql_digest(parameters: dict[str, Any]) -> str:
    with psycopg.connect(**parameters) as database:
        return _digest(database, postgresql_tables(database))


def _digest(database: sqlite3.Connection | psycopg.Connection[Any], tables: list[str]) -> str:
    """The rows' hashes are added up, since PostgreSQL gives them in any order."""
    total = 0
    for table in set(own_tables(tables, migrations_in(database))) - HOUSEKEEPING_TABLES:
        described = database.execute(f"SELECT * FROM {quoted(table)} LIMIT 0").description or ()
        names = sorted({column[0] for column in described} - HOUSEKEEPING_COLUMNS.get(table, set()))
        for row in _rows(database, f"SELECT {', '.join(map(quoted, names))} FROM {quoted(table)}"):
            total += int.from_bytes(hashlib.sha256(repr((table, row)).encode()).digest())
    return f"{total % 2**256:064x}"


def _rows(database: sqlite3.Connection | psycopg.Connection[Any], query: str) -> Iterable[object]:
    if isinstance(database, sqlite3.Connection):
        return database.execute(query)
    return database.cursor().stream(query)
