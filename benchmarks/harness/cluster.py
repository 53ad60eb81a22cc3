"""One installation: a process on SQLite, or several on one PostgreSQL and one Redis."""

from collections.abc import Sequence
from contextlib import ExitStack

from benchmarks.harness.processes import Failure
from benchmarks.harness.server import Bearpit
from tests.services import Postgres, Redis, find

ONE, TWO = "postgres, 1 process", "postgres, 2 processes"

Cluster = Sequence[Bearpit]


def start_on_postgres(stack: ExitStack) -> dict[str, Cluster]:
    """Two installations of this version, each with its own database and its own Redis."""
    if missing := [program for program in ("initdb", "redis-server") if not find(program)]:
        raise Failure(f"There is no `{missing[0]}` on PATH.")
    postgres = stack.enter_context(Postgres())

    def first_process(name: str) -> Bearpit:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": stack.enter_context(Redis()).url}
        return Bearpit(stack, name, variables=urls)

    alone, first = first_process(ONE), first_process(TWO)
    return {ONE: [alone], TWO: [first, Bearpit(stack, TWO, variables=first.variables)]}


def processor_seconds(cluster: Cluster) -> float:
    return sum(server.process.processor_seconds for server in cluster)


def settle(cluster: Cluster) -> None:
    for server in cluster:
        server.process.settle()
