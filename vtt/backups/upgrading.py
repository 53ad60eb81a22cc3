"""How a server comes by its data."""

from collections.abc import Callable
from contextlib import ExitStack

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from rules.refusal import Refusal
from vtt.backups import history, kept, occupancy, reaching
from vtt.startup import data_folder
from vtt.uploads import shelf


def move_in(tenancy: ExitStack, say: Callable[[str], None]) -> None:
    """Bring the data up to date, and share it until `tenancy` ends. Call it `at_the_door`."""
    reaching.try_database()
    folder = settings.DATA_DIR
    settings.SECRET_KEY = data_folder.lasting_key(folder)
    if connection.vendor == "sqlite":
        data_folder.make_sqlite(folder)
    applied = history.applied()
    _refuse_strange_data(applied)
    with occupancy.alone() as alone:
        if alone:
            kept.sweep(even_new=True)
        if history.is_behind():
            if not alone:
                raise Refusal("in_use", "An older server or a backup is using it. Stop that, to upgrade.")
            if applied:
                say(f"Upgrading the data. It is backed up, as it was, in {kept.before_upgrade()}")
        if alone:
            call_command("migrate", interactive=False, verbosity=0)
    tenancy.enter_context(occupancy.sharing())


def _refuse_strange_data(applied: list[str]) -> None:
    if newer := history.unknown(applied):
        raise Refusal(
            "newer",
            "Its data is from a newer Bearpit (%(sign)s). Upgrade, or restore an older backup.",
            sign=newer[0],
        )
    left_behind = connection.vendor != "sqlite" and data_folder.has_sqlite(settings.DATA_DIR)
    # Starting afresh would look like the loss of everything, and would sweep away the maps.
    if not applied and (left_behind or any(shelf.names())):
        raise Refusal(
            "mismatched",
            "The database is empty, but the folder belongs to one that wasn't. "
            "Check DATABASE_URL, or `restore` a backup, or choose another folder.",
        )
