"""Runs heavy work in other processes, so that it never holds up a live table."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from rules.refusal import Refusal

WORKERS = 2
NICENESS = 10
MOST_MEMORY = 4 * 2**30  # for each worker: the largest picture needs over half of it

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_pool: ProcessPoolExecutor | None = None
_closed = False
_lock = threading.Lock()


def run(job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Wait for `job`, a module's function that needs no Django. Never call this inside a transaction."""
    prepare_to_wait()
    return result_of(submit(partial(job, *args, **kwargs)))


def prepare_to_wait() -> None:
    from vtt.core.threads import leave_queue  # not at the top, or every worker would import Django

    if not leave_queue():
        raise Refusal("busy", "The server has too much heavy work waiting. Try again in a minute.")


def submit(job: Callable[[], Result]) -> Future[Result]:
    global _pool
    if _closed:
        raise Refusal("stopping", "The server is stopping. Try again when it is back.")
    with _lock:
        if _pool:
            with suppress(BrokenProcessPool):  # a worker was killed, so start new ones
                return _pool.submit(job)
        # Not forked: a copy of a threaded server can start life holding a lock.
        _pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _start_worker, (NICENESS,))
        return _pool.submit(job)


def result_of(future: Future[Result]) -> Result:
    try:
        return future.result()
    except (BrokenProcessPool, MemoryError) as error:
        raise Refusal(
            "too_heavy", "That work ran into the server's limit of memory. Try again, or with less."
        ) from error


def close() -> None:
    """Drop all work at once, so that a stopping server isn't kept waiting for a forecast."""
    global _closed
    _closed = True
    for worker in multiprocessing.active_children():
        worker.kill()


def _limit_resources(niceness: int) -> None:
    """Run at low priority, and cap memory in case a hostile file gets past the other limits."""
    if sys.platform == "win32":
        return
    import resource

    os.nice(niceness)
    with suppress(ValueError, OSError):  # macOS may refuse
        now, highest = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= now <= MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, highest))


def _start_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C to workers too; `close` ends them
    _limit_resources(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
