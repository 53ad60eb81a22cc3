"""Builds a database from a backup's: the tables come from the migrations, and only the rows from the file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.utils import ConnectionHandler

from rules.refusal import Refusal
from vtt.backups import dump, live_db, temp_files
from vtt.backups.dump import quoted
from vtt.backups.reader import Backup


@contextmanager
def trial_restore(backup: Backup, folder: Path) -> Iterator[sqlite3.Connection]:
    """Restore into a scratch database in `folder`, and migrate it. The real database is left alone."""
    with temp_files.new_file(folder) as (path, _), ExitStack() as stack:
        with backup.opened_database(folder) as source, _as_default_database(path):
            connection.ensure_connection()  # while the file has a name
            restored = stack.enter_context(temp_files.database(path))
            _build(source)
            call_command("migrate", interactive=False, verbosity=0)
        yield restored


def install(restored: sqlite3.Connection) -> None:
    """Replace the real database's contents, in one transaction."""
    if connection.vendor == "sqlite":
        connection.close()
        with dump.opened(connection.settings_dict["NAME"]) as target:
            restored.backup(target, progress=_give_up_if_locked)
        return
    with transaction.atomic(), connection.cursor() as cursor:
        if tables := dump.own_tables(connection.introspection.table_names(), live_db.applied_migrations()):
            cursor.execute(f"DROP TABLE {', '.join(map(quoted, tables))}")
        _build(restored)


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    if status == sqlite3.SQLITE_BUSY:  # Python would try for ever
        raise Refusal("locked", "Another program has the database locked.")


@contextmanager
def _as_default_database(file: Path) -> Iterator[None]:
    """A second alias wouldn't do: a migration's own queries go to the default one."""
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": temp_files.uri(file), "OPTIONS": options}
    real = connections["default"]
    connections["default"] = ConnectionHandler({"default": described})["default"]
    try:
        yield
    finally:
        connection.close()
        connections["default"] = real


def _build(source: sqlite3.Connection) -> None:
    others = set(connection.introspection.table_names())
    _make_tables(dump.migrations_in(source))
    tables = sorted(set(connection.introspection.table_names()) - others)
    try:
        with transaction.atomic():
            # The migrations leave rows of their own.
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
            for table in tables:
                _fill(table, source)
                _restore_sequence(table, source)
            connection.check_constraints()
    except (DataError, IntegrityError) as error:
        raise Refusal(
            "unfit", "The database refuses one of its rows: %(cause)s", cause=" ".join(str(error).split())
        ) from error


def _make_tables(migrations: list[str]) -> None:
    executor = MigrationExecutor(connection)
    for name in migrations:
        executor.recorder.record_applied(*name.split(".", 1))
    # Read again, so that Django chooses between squashed migrations and those that they replace.
    executor = MigrationExecutor(connection)
    state = ProjectState(real_apps=executor.loader.unmigrated_apps)
    for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True):
        if (migration.app_label, migration.name) in executor.loader.applied_migrations:
            state = executor.apply_migration(state, migration)
            if connection.vendor == "postgresql":  # it alters no table that has checks pending
                connection.check_constraints()


def _fill(table: str, source: sqlite3.Connection) -> None:
    with connection.cursor() as cursor:
        names = [column.name for column in connection.introspection.get_table_description(cursor, table)]
        if set(names) != {
            name for (name,) in source.execute("SELECT name FROM pragma_table_info(?)", [table])
        }:
            raise Refusal("misshapen", "Its table %(table)s doesn't match its migrations.", table=table)
        columns = ", ".join(map(quoted, names))
        rows = source.execute(f"SELECT {columns} FROM {quoted(table)}")
        if connection.vendor == "sqlite":
            blanks = ", ".join(["%s"] * len(names))
            insert = f"INSERT INTO {quoted(table)} ({columns}) VALUES ({blanks})"
            cursor.executemany(insert, rows)  # type: ignore[arg-type]  # any iterable will do
            return
        # As text, which PostgreSQL reads by each column's type. Django's connection is in UTC.
        with (
            connection.wrap_database_errors,
            cursor.copy(f"COPY {quoted(table)} ({columns}) FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(row)


def _restore_sequence(table: str, source: sqlite3.Connection) -> None:
    """From the last id ever given, not the highest left: a log may still name somebody who has gone."""
    (last,) = source.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = ?", [table]).fetchone()
    if not last:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            for sequence in connection.introspection.get_sequences(cursor, table):
                cursor.execute("SELECT setval(%s, %s)", [quoted(sequence["name"]), last])
