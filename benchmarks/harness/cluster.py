"""One installation: a process on SQLite, or several on one PostgreSQL and one Redis."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.harness.processes import Failure
from benchmarks.harness.server import Bearpit
from tests.services import Postgres, Redis, find

ONE, TWO = "postgres, 1 process", "postgres, 2 processes"

Cluster = Sequence[Bearpit]


def on_postgres(stack: ExitStack, name: str) -> Bearpit:
    """This version, with a PostgreSQL and a Redis of its own."""
    if missing := [program for program in ("initdb", "redis-server") if not find(program)]:
        raise Failure(f"There is no `{missing[0]}` on PATH.")
    postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
    return Bearpit(stack, name, variables={"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url})


def joining(stack: ExitStack, first: Bearpit) -> Bearpit:
    """A second process of the same installation."""
    return Bearpit(stack, TWO, variables=first.variables)


def processor_seconds(cluster: Cluster) -> float:
    return sum(server.process.processor_seconds for server in cluster)


def settle(cluster: Cluster) -> None:
    for server in cluster:
        server.process.settle()
