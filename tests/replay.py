"""Making the shared cast through the pages takes longer than most tests, so its rows are copied instead."""

from copy import deepcopy

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction

from vtt.uploads import storage

_recorded = {}


def made_once(make):
    """What `make()` returned the first time that the database was as it is now, with its rows and files."""
    before = _rows()
    key = (make, str(settings.MEDIA_ROOT), repr(before))
    if key in _recorded:
        made, added, files = _recorded[key]
        if all(map(default_storage.exists, files)):
            _insert(added)
            return deepcopy(made)
    made = make()
    added = {table: [row for row in rows if row not in before[table]] for table, rows in _rows().items()}
    _recorded[key] = deepcopy(made), added, list(storage.names())
    return made


def _rows():
    models = [one for one in apps.get_models(include_auto_created=True) if one._meta.app_label != "auth"]
    with connection.cursor() as cursor:
        rows = {}
        for table in sorted({model._meta.db_table for model in models}):
            cursor.execute(f"SELECT * FROM {table}")
            rows[table] = cursor.fetchall()
        return rows


def _insert(added):
    with transaction.atomic(), connection.cursor() as cursor:  # foreign keys are checked at its end
        for table, rows in added.items():
            if rows:
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
