"""Inserts many rows in a short lock. `bulk_create` spends most of its time in Python, with the lock held."""

from collections.abc import Iterable, Sequence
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
