from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@contextmanager
def read_only() -> Iterator[None]:
    """Read several tables as of one moment. `atomic` would take SQLite's write lock to do it."""
    if connection.in_atomic_block or _refuse_writes in connection.execute_wrappers:
        with connection.execute_wrapper(_refuse_writes):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            with connection.execute_wrapper(_refuse_writes):
                yield
        finally:
            cursor.execute("ROLLBACK")


def _refuse_writes(execute: Callable[..., Any], sql: str, *rest: object) -> Any:
    """SQLite would accept the write, and lose it in the rollback."""
    if not sql.lstrip("( \n").upper().startswith(("SELECT", "WITH")):
        raise RuntimeError(f"Only reading is allowed inside read_only(), not {sql.split()[0]}.")
    return execute(sql, *rest)
