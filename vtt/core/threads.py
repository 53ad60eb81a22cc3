"""The server's thread pools: one for HTTP requests, and three for the event loop's own database work.

Left alone, Django starts a thread and opens a database connection for every request, all at once.
A busy thread holds one connection, so the sizes here must fit in `vtt.server.config.MOST_CONNECTIONS`.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from channels.db import database_sync_to_async
from django.db import connection
from django.http import HttpRequest, HttpResponseBase

MOST_WAITING = 100  # requests that have left their queue to wait; each still has a thread

Result = TypeVar("Result")
View = Callable[[HttpRequest], HttpResponseBase]

# The request pool. The thread used last is used next, since its SQLite connection has the warmest cache.
_idle: list[ThreadPoolExecutor] = []
_room_to_wait = threading.Semaphore(MOST_WAITING)
_this_thread = threading.local()


class DbExecutor:
    """Threads for synchronous work that the event loop needs done."""

    def __init__(self, name: str, threads: int) -> None:
        self.threads = threads
        self._executor = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        result: Result = await database_sync_to_async(work, False, self._executor)(*arguments)
        return result


class RequestQueue:
    """Limits how many request threads one kind of request may use. The rest wait in order, with no thread."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._slots = asyncio.Semaphore(threads)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        await self._slots.acquire()
        with ExitStack() as slot:  # releases once, whether `leave_queue` or the end of the block comes first
            slot.callback(self._slots.release)
            free_slot = partial(asyncio.get_running_loop().call_soon_threadsafe, slot.close)
            thread = _idle.pop() if _idle else ThreadPoolExecutor(1, "request")
            call = database_sync_to_async(_in_request_thread, False, thread)
            result: Result = await call(free_slot, work, *arguments)
            if len(_idle) < MOST_IDLE:  # otherwise the thread ends with its executor
                _idle.append(thread)
            return result


def _in_request_thread(free_slot: Callable[[], object], work: Callable[..., Result], *args: object) -> Result:
    _this_thread.free_slot = free_slot
    try:
        return work(*args)
    finally:
        if _this_thread.free_slot is None:
            _room_to_wait.release()


def leave_queue() -> bool:
    """Call this before a long wait, so that the next request in the queue starts meanwhile.

    Returns False if too many are waiting already. Outside a request's thread it does nothing.
    """
    if not hasattr(_this_thread, "free_slot"):
        return True
    if _this_thread.free_slot:
        if not _room_to_wait.acquire(blocking=False):
            return False
        _this_thread.free_slot()
        _this_thread.free_slot = None
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()  # gives PostgreSQL's connection back to its pool
    return True


RENDER = DbExecutor("render", 2)  # draws frames; it only reads, so it never waits for a lock
BACKGROUND = DbExecutor("background", 3)  # one of these may be waiting for Discord
CLOCK = DbExecutor("clock", 1)  # deadlines only, so that nothing else makes them late

# `vtt.asgi` says which requests go where.
MOVES = RequestQueue(4)
REFEREE = RequestQueue(1)  # each is several moves in one write, and a GM's table shouldn't wait for many
CROWD_CHAT = RequestQueue(1)
DOJO_PAGES = RequestQueue(2)
DOWNLOADS = RequestQueue(3)
PAGES = RequestQueue(6)
MOST_IDLE = sum(queue.threads for queue in (MOVES, REFEREE, CROWD_CHAT, DOJO_PAGES, DOWNLOADS, PAGES))
