"""Django's PostgreSQL backend, which here gives up on a lock after as long as SQLite does."""

from typing import Any

from django.db.backends.postgresql import base

from vtt.server.config import WAIT_SECONDS

LOCK_TIMEOUT = f"lock_timeout = '{WAIT_SECONDS}s'"


class DatabaseWrapper(base.DatabaseWrapper):
    """PgBouncer refuses it as an option at start-up, and may give each transaction another session."""

    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(f"SET {LOCK_TIMEOUT}")  # for statements outside a transaction
        return True  # there is something to commit

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit:
            with self.wrap_database_errors:
                self.connection.execute(f"SET LOCAL {LOCK_TIMEOUT}")
