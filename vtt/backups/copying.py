"""Copies a live database, as of one moment, into a new SQLite file. Needs no Django, and so no models."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import psycopg
from psycopg.types.string import TextLoader


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def opened(file: Path) -> closing[sqlite3.Connection]:
    """Never makes the file."""
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", timeout=10, uri=True))


def migrations_in(database: sqlite3.Connection | psycopg.Connection[Any]) -> list[str]:
    return sorted(
        f"{app}.{name}" for app, name in database.execute("SELECT app, name FROM django_migrations")
    )


def own_tables(tables: Iterable[str], migrations: Iterable[str]) -> list[str]:
    """Whatever else shares the database is neither copied nor dropped."""
    prefixes = ("django_", *(f"{name.partition('.')[0]}_" for name in migrations))
    return sorted(table for table in tables if table.startswith(prefixes))


def from_sqlite(file: Path, target: Path) -> None:
    # Unlike a copy of its pages, this leaves behind the traces of deleted rows.
    with opened(file) as database:
        database.execute("VACUUM INTO ?", [str(target)])


def from_postgresql(parameters: dict[str, Any], target: Path) -> None:
    with psycopg.connect(**parameters) as source, closing(sqlite3.connect(target)) as copy, copy:
        source.isolation_level, source.read_only = psycopg.IsolationLevel.REPEATABLE_READ, True
        source.adapters.register_loader("jsonb", TextLoader)
        tables = source.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        copy.execute("BEGIN")
        for table in own_tables((name for (name,) in tables), migrations_in(source)):
            _copy_table(source, table, copy)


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
