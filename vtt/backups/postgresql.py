"""PostgreSQL, by a connection from outside Django's pool."""

from typing import Any

import psycopg
from django.db import connection


def parameters() -> dict[str, Any]:
    """Plain values, which another process can be given."""
    given: dict[str, Any] = connection.get_connection_params()
    return {name: value for name, value in given.items() if name not in ("context", "cursor_factory")}


def try_database() -> None:
    """The pool would try for a while, and then not say why it failed."""
    if connection.vendor == "postgresql":
        psycopg.connect(**parameters()).close()
