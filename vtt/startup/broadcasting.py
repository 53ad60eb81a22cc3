"""Daphne encodes, frames and logs a message afresh for each socket. A crowd is sent the same one."""

from functools import lru_cache

from autobahn.websocket.protocol import PreparedMessage
from daphne.ws_protocol import WebSocketProtocol


class BroadcastingProtocol(WebSocketProtocol):
    """Also exempts what we send from the limit on a message's size, which is meant for what pages send."""

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN and not binary:
            self.transport.write(_framed(content))
        else:
            super().serverSend(content, binary)


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    return PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True).payloadHybi
