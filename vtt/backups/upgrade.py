"""How a server comes by its data."""

from collections.abc import Callable
from contextlib import ExitStack

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from rules.refusal import Refusal
from vtt.backups import automatic, data_lock, migration_state, postgresql
from vtt.server import data_folder
from vtt.uploads import storage


def move_in(tenancy: ExitStack, say: Callable[[str], None]) -> None:
    """Bring the data up to date, and share it until `tenancy` ends. Call it `at_the_door`."""
    postgresql.try_database()
    folder = settings.DATA_DIR
    settings.SECRET_KEY = data_folder.lasting_key(folder)
    if connection.vendor == "sqlite":
        data_folder.make_sqlite(folder)
    applied = migration_state.applied()
    _refuse_strange_data(applied)
    with data_lock.alone() as alone:
        if alone:
            automatic.sweep(even_new=True)
        if migration_state.is_behind():
            if not alone:
                raise Refusal("in_use", "An older server or a backup is using it. Stop that, to upgrade.")
            if applied:
                say(f"Upgrading the data. It is backed up, as it was, in {automatic.before_upgrade()}")
        if alone:
            call_command("migrate", interactive=False, verbosity=0)
    tenancy.enter_context(data_lock.sharing())


def _refuse_strange_data(applied: list[str]) -> None:
    if newer := migration_state.unknown(applied):
        raise Refusal(
            "newer",
            "Its data is from a newer Bearpit (%(sign)s). Upgrade, or restore an older backup.",
            sign=newer[0],
        )
    left_behind = connection.vendor != "sqlite" and data_folder.has_sqlite(settings.DATA_DIR)
    # Starting afresh would look like the loss of everything, and would sweep away the maps.
    if not applied and (left_behind or any(storage.names())):
        raise Refusal(
            "mismatched",
            "The database is empty, but the folder belongs to one that wasn't. "
            "Check DATABASE_URL, or `restore` a backup, or choose another folder.",
        )
