"""For the plain queries that every action makes. The ORM takes several times longer to word one than the
database does to answer it.
"""

from functools import cache
from typing import TypeVar

from django.db import connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def rows_with(model: type[Row], /, **columns: int | str) -> list[Row]:
    """Like `filter`, but by the columns' own names, in no order, and heedless of a manager's conditions."""
    return list(model._base_manager.raw(_select(model, *columns), list(columns.values())))


def row_with(model: type[Row], /, **columns: int | str) -> Row:
    """Like `get`, for columns that are unique."""
    if rows := rows_with(model, **columns):
        return rows[0]
    raise model.DoesNotExist  # type: ignore[attr-defined]


@cache
def _select(model: type[Model], *columns: str) -> str:
    quoted = connection.ops.quote_name
    conditions = " AND ".join(f"{quoted(column)} = %s" for column in columns)
    return f"SELECT * FROM {quoted(model._meta.db_table)}" + (f" WHERE {conditions}" if columns else "")
