"""What `serve` does to the data as it starts: check it, back it up if need be, and migrate it."""

from collections.abc import Callable
from contextlib import ExitStack

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from rules.refusal import Refusal
from vtt.backups import automatic, live_db
from vtt.server import data_folder
from vtt.uploads import storage


def open_data(held_locks: ExitStack, say: Callable[[str], None]) -> None:
    """Migrate, and add the data's shared lock to `held_locks`. Call it under `live_db.startup_lock`."""
    live_db.check_connection()
    folder = settings.DATA_DIR
    settings.SECRET_KEY = data_folder.get_or_create_key(folder)
    if connection.vendor == "sqlite":
        data_folder.make_sqlite(folder)
    applied = live_db.applied_migrations()
    _check_data_matches(applied)
    with live_db.try_exclusive_lock() as alone:
        if alone:
            automatic.sweep(even_new=True)
        if live_db.needs_migrating():
            if not alone:
                raise Refusal("in_use", "An older server or a backup is using it. Stop that, to upgrade.")
            if applied:
                say(f"Upgrading the data. It is backed up, as it was, in {automatic.before_upgrade()}")
        if alone:
            call_command("migrate", interactive=False, verbosity=0)
    held_locks.enter_context(live_db.shared_lock())


def _check_data_matches(applied: list[str]) -> None:
    if newer := live_db.unknown_migrations(applied):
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
