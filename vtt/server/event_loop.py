"""The server's event loop. Import this before Daphne, which would give Twisted one of asyncio's own."""

import asyncio
import sys

from twisted.internet import asyncioreactor


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32":
        try:
            import uvloop
        except ImportError:
            pass
        else:
            return uvloop.new_event_loop()
    return asyncio.SelectorEventLoop()  # Twisted can't use Windows's usual loop


loop = _new_loop()
asyncioreactor.install(loop)  # type: ignore[no-untyped-call]
