"""The server's event loop. Import this before Daphne, which would give Twisted one of asyncio's own."""

import asyncio

from twisted.internet import asyncioreactor

loop: asyncio.AbstractEventLoop
try:
    import uvloop

    loop = uvloop.new_event_loop()
except ImportError:  # as on Windows, whose usual loop Twisted can't use
    loop = asyncio.SelectorEventLoop()
asyncioreactor.install(loop)  # type: ignore[no-untyped-call]
