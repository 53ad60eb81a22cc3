"""The server's threads: few, long-lived, and some for each kind of work, so that none crowds out another.

Left alone, Django starts a thread and opens a database connection for every request, all at once.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from django.http import HttpRequest, HttpResponseBase

Result = TypeVar("Result")
View = Callable[[HttpRequest], HttpResponseBase]


class DbExecutor:
    """Runs the event loop's own errands."""

    def __init__(self, name: str, threads: int) -> None:
        self.threads = threads
        self._executor = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        errand = database_sync_to_async(work, thread_sensitive=False, executor=self._executor)
        result: Result = await errand(*arguments)
        return result


class Queue:
    """Lends a thread to each request, in the order that they came."""

    def __init__(self, name: str, threads: int) -> None:
        self.threads = threads
        self._free = asyncio.Semaphore(threads)
        self._idle = [ThreadPoolExecutor(1, name) for _ in range(threads)]

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._free:
            thread = self._idle.pop()
            try:
                async with ThreadSensitiveContext(executor=thread):
                    yield
            finally:
                self._idle.append(thread)


RENDER = DbExecutor("render", 2)  # draws frames; it only reads, so it never waits for a lock
BACKGROUND = DbExecutor("background", 2)
CLOCK = DbExecutor("clock", 1)  # deadlines only, so that nothing else makes them late
COURIER = DbExecutor("courier", 1)  # waits for Discord

MOVES = Queue("moves", 4)
MURMURS = Queue("murmurs", 1)
ARRIVALS = Queue("arrivals", 2)
SAVED_LOGS = Queue("saved-logs", 2)  # held for as long as the reader takes, and anybody may ask
OTHERS = Queue("others", 9)  # many, since these may wait for the workshop
