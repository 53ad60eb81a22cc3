"""Two additions to Daphne's protocols: cheap broadcasts, and backpressure for streamed responses."""

import asyncio
from collections.abc import Awaitable
from functools import lru_cache
from typing import Any

from autobahn.websocket.protocol import PreparedMessage
from daphne.ws_protocol import WebSocketProtocol


class BroadcastingProtocol(WebSocketProtocol):
    """Frames a message once, however many sockets get it. Daphne would do it afresh for each.

    This also exempts what we send from the limit on a message's size, which is meant for what pages send.
    """

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN and not binary:
            self.transport.write(_framed(content))
        else:
            super().serverSend(content, binary)


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    return PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True).payloadHybi


STALLED_SECONDS = 300


async def send_with_backpressure(request: Any, sending: Awaitable[None]) -> None:
    """Send one chunk, then wait until the socket takes more. Daphne would buffer a slow download whole."""
    if not getattr(request, "channel", None):  # the client has disconnected
        return await sending
    writable = _Writable()
    writable.set()
    request.registerProducer(writable, streaming=True)
    try:
        await sending
        if not writable.is_set():
            await asyncio.wait_for(writable.wait(), STALLED_SECONDS)
    except TimeoutError:
        request.transport.abortConnection()
    finally:
        if getattr(request, "channel", None):
            request.unregisterProducer()


class _Writable(asyncio.Event):
    """Set while the socket's buffer has room. Twisted calls this a push producer."""

    pauseProducing = asyncio.Event.clear
    resumeProducing = stopProducing = asyncio.Event.set
