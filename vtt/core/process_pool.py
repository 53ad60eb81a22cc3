"""Runs heavy work in other processes, so that it never holds up a live table."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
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
    global _pool
    if _closed:
        raise Refusal("stopping", "The server is stopping. Try again when it is back.")
    with _lock:
        # Not forked: a copy of a threaded server can start life holding a lock.
        _pool = pool = _pool or ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _clock_in)
    try:
        return pool.submit(job, *args, **kwargs).result()
    except BrokenProcessPool as error:
        with _lock:
            _pool = None if _pool is pool else _pool
        raise _too_heavy() from error
    except MemoryError as error:
        raise _too_heavy() from error


def close() -> None:
    """Drop all work at once, so that a stopping server isn't kept waiting for a forecast."""
    global _closed
    _closed = True
    for worker in multiprocessing.active_children():
        worker.kill()


def _too_heavy() -> Refusal:
    return Refusal("too_heavy", "That work ran into the server's limit of memory. Try again, or with less.")


def _hold_back() -> None:
    """Give way to the server, and cap memory against whatever gets past the limits on files."""
    if sys.platform == "win32":
        return
    import resource

    os.nice(NICENESS)
    with suppress(ValueError, OSError):  # macOS may refuse
        now, highest = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= now <= MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, highest))


def _clock_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C to workers too; `close` ends them
    _hold_back()
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
