"""An open websocket: who is at it, and whether they are keeping up."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected

from vtt.accounts.sessions import SignIn
from vtt.accounts.visitors import Visitor

# Close codes. A page reconnects after any but the first.
NO_SEAT = 4403
LAGGING = 4408

# A hidden tab's timers are throttled but its messages are not, so this many unanswered means a dead page.
MISSED_BEATS = 4

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Connection:
    __slots__ = ("_send", "_unanswered", "closed", "sign_in", "visitor")

    def __init__(self, send: Send, visitor: Visitor, sign_in: SignIn | None = None) -> None:
        self.visitor = visitor
        self.sign_in = sign_in
        self.closed = False
        self._send = send
        self._unanswered: tuple[str, ...] = ()

    async def send(self, frame: str) -> None:
        if not self.closed:
            # Daphne raises if the page has begun to close, before we are told. Others are waiting for frames.
            try:
                await self._send({"type": "websocket.send", "text": frame})
            except Disconnected:
                self.closed = True

    async def close(self, code: int) -> None:
        if not self.closed:
            self.closed = True
            with suppress(Disconnected):
                await self._send({"type": "websocket.close", "code": code})

    @property
    def has_caught_up(self) -> bool:
        return not self._unanswered

    async def send_heartbeat(self, heartbeat: str) -> None:
        """Daphne would queue frames without end for a page that doesn't read, and doesn't say when it is."""
        if len(self._unanswered) >= MISSED_BEATS:
            await self.close(LAGGING)
        else:
            self._unanswered += (heartbeat,)
            await self.send(heartbeat)

    def accept_heartbeat(self, text: str) -> bool:
        """A page sends each heartbeat back as it came, which it can't do without reading up to it."""
        if text not in self._unanswered:
            return False
        self._unanswered = self._unanswered[self._unanswered.index(text) + 1 :]
        return True
