"""The installation's own database: its migrations (named like `rooms.0001_initial`), connection and locks."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from vtt.core import locks


def applied_migrations() -> list[str]:
    return sorted(map(".".join, MigrationRecorder(connection).applied_migrations()))


def unknown_migrations(migrations: Iterable[str]) -> list[str]:
    """Those of a newer release. Needs no database."""
    ours = MigrationLoader(None).disk_migrations
    squashed = [key for migration in ours.values() for key in migration.replaces]
    return sorted(set(migrations) - set(map(".".join, [*ours, *squashed])))


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def postgresql_parameters() -> dict[str, Any]:
    """For a connection outside Django's pool. They can be pickled, for another process."""
    given: dict[str, Any] = connection.get_connection_params()
    return {name: value for name, value in given.items() if name not in ("context", "cursor_factory")}


def check_connection() -> None:
    """Fail at once, with the cause. Django's pool would retry until it timed out, and hide the cause."""
    if connection.vendor == "postgresql":
        import psycopg  # here, since it would slow the start of every command

        psycopg.connect(**postgresql_parameters()).close()


def startup_lock() -> AbstractContextManager[None]:
    """Held while a process decides whether to migrate or restore, and does so."""
    return locks.exclusive("door")


def shared_lock() -> AbstractContextManager[None]:
    """Held by every running server and backup."""
    return locks.shared("in-use")


def try_exclusive_lock() -> AbstractContextManager[bool]:
    """For migrating or restoring. Yields False if a server or a backup holds `shared_lock`."""
    return locks.exclusive_if_free("in-use")
