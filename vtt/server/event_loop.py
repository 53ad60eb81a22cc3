"""The server's event loop. Import this before Daphne, which would give Twisted one of asyncio's own."""

import asyncio
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.error import ConnectionLost
from twisted.internet.main import installReactor


class Reactor(AsyncioSelectorReactor):
    def addWriter(self, writer: Any) -> None:
        """uvloop stops watching a socket that is reset. If it had unread data, Twisted is never told."""
        try:
            super().addWriter(writer)  # type: ignore[no-untyped-call]
        except RuntimeError:
            loop.call_soon(self._disconnectSelectable, writer, ConnectionLost(), False)


loop: asyncio.AbstractEventLoop
try:
    import uvloop

    loop = uvloop.new_event_loop()
except ImportError:  # as on Windows, whose usual loop Twisted can't use
    loop = asyncio.SelectorEventLoop()
reactor: Any = Reactor(loop)
installReactor(reactor)  # type: ignore[no-untyped-call]
