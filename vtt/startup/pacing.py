"""Daphne takes a streamed answer as fast as it is made, so a slow download would sit whole in memory."""

import asyncio
from collections.abc import Awaitable
from typing import Any

STALLED_SECONDS = 300


async def paced(request: Any, sending: Awaitable[None]) -> None:
    """Send one piece, and wait until the connection has room for the next."""
    if not getattr(request, "channel", None):  # it has gone
        return await sending
    room = _Room()
    request.registerProducer(room, streaming=True)
    try:
        await sending
        if not room.is_set():
            await asyncio.wait_for(room.wait(), STALLED_SECONDS)
    except TimeoutError:
        request.transport.abortConnection()
    finally:
        if getattr(request, "channel", None):
            request.unregisterProducer()


class _Room(asyncio.Event):
    """What Twisted calls a push producer."""

    def __init__(self) -> None:
        super().__init__()
        self.set()

    pauseProducing = asyncio.Event.clear
    resumeProducing = stopProducing = asyncio.Event.set
