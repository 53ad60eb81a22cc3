"""Ways to take a running server's storage away, and give it back."""

from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest

from tests.chaos.ledger import connect

FULL = "The server's disk is full, or can't be written to."
LOCKED = "The server's database is locked by other work."
DOWN = "The server's database is down, or has no connection to spare."
GONE = "The server can't reach its database."


@contextmanager
def full_disk(server):
    """No file may grow past 4 KB, which is less than one page of SQLite's journal."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("This system can't limit the files of another process.")
    # Python would cache a module cut short, and fail to import it ever after.
    process = psutil.Process(server.process.pid)
    assert process.environ().get("PYTHONDONTWRITEBYTECODE")
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def locked_database(server):
    with closing(connect(server)) as connection:
        postgres = "BEGIN; LOCK TABLE rooms_room IN EXCLUSIVE MODE"
        connection.execute(postgres if server.database_url else "BEGIN IMMEDIATE")
        yield


@contextmanager
def no_postgres(server):
    """Its connections are cut and new ones refused, while other tests' databases carry on."""
    address, _, name = server.database_url.rpartition("/")
    with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s"
        connection.execute(cut, [name])
        yield
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
