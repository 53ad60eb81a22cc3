"""Writes many rows in a short lock. `bulk_create` and `bulk_update` hold it while they work in Python."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connections
from django.db.models import Model


class Insertion:
    """Rows that are made ready when this is built, and only sent by `run`."""

    def __init__(self, model: type[Model], rows: Iterable[Model], parent: str) -> None:
        """`parent` names a foreign key whose values aren't known yet."""
        self._database = database = connections["default"]
        fields = [one for one in model._meta.concrete_fields if not one.primary_key and one.name != parent]
        names = [*(one.column for one in fields), f"{parent}_id"]
        columns = ", ".join(database.ops.quote_name(str(name)) for name in names)
        table = database.ops.quote_name(model._meta.db_table)
        self._sql = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(names))})"
        self._values: list[list[Any]] = [
            [one.get_db_prep_save(one.pre_save(row, True), database) for one in fields] for row in rows
        ]

    def run(self, parents: Sequence[int]) -> None:
        rows = [(*values, parent) for values, parent in zip(self._values, parents, strict=True)]
        with self._database.cursor() as cursor:
            cursor.executemany(self._sql, rows)


def update_each(model: type[Model], values: Mapping[int, Mapping[str, Any]]) -> None:
    """By each row's id, its new values by field: texts, numbers, booleans and related rows."""
    by_field = defaultdict(list)
    for pk, changed in values.items():
        for name, value in changed.items():
            by_field[name].append((value.pk if isinstance(value, Model) else value, pk))
    database = connections["default"]
    table = database.ops.quote_name(model._meta.db_table)
    with database.cursor() as cursor:
        for field in model._meta.concrete_fields:
            if rows := by_field[field.name]:
                column = database.ops.quote_name(str(field.column))
                cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE id = %s", rows)
