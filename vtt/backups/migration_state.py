"""How a database's migrations stand to this release's. Each is named like `rooms.0001_initial`."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied() -> list[str]:
    return sorted(map(".".join, MigrationRecorder(connection).applied_migrations()))


def unknown(migrations: Iterable[str]) -> list[str]:
    """Those of a newer release. Needs no database."""
    ours = MigrationLoader(None).disk_migrations
    squashed = [key for migration in ours.values() for key in migration.replaces]
    return sorted(set(migrations) - set(map(".".join, [*ours, *squashed])))


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
