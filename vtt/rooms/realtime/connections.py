"""Open websockets, grouped by the frames that they are sent, and the heartbeats that show they keep up."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from autobahn.exception import Disconnected
from django.conf import settings

from vtt.accounts.sessions import SignIn
from vtt.accounts.visitors import Visitor
from vtt.rooms.realtime.rounds import ClientState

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


# A heartbeat follows this much, so that a client that has stopped reading is closed before more piles up.
CHARACTERS_BETWEEN_BEATS = 500_000
# Twisted writes nothing until the event loop gets a turn, so sending pauses after this many.
BATCH = 100
# A crowd's heartbeats are spread out, so that no roll waits for all of them. This many take half an interval.
LARGE_CROWD = 10_000


@dataclass(eq=False)
class ConnectionGroup:
    """One visitor's pages in one language. All nameless spectators count as one visitor."""

    state: ClientState
    connections: set[Connection] = field(default_factory=set)
    sent_since_beat: int = 0

    @property
    def wants_frames(self) -> bool:
        return any(one.has_caught_up or not self.state.behind for one in self.connections)

    def next_heartbeat(self) -> str:
        self.sent_since_beat = 0
        return json.dumps(self.state.heartbeat() | {"nonce": secrets.token_hex(4)})


async def deliver(frames: Iterable[tuple[ConnectionGroup, str]]) -> None:
    sent = 0
    for group, frame in frames:
        group.sent_since_beat += len(frame)
        is_due = group.state.behind or group.sent_since_beat > CHARACTERS_BETWEEN_BEATS
        heartbeat = group.next_heartbeat() if is_due else ""
        for connection in list(group.connections):
            await connection.send(frame)
            if heartbeat:
                await connection.send_heartbeat(heartbeat)
            if (sent := sent + 1) % BATCH == 0:
                await asyncio.sleep(0)


async def send_heartbeats(group_of: Mapping[Connection, ConnectionGroup], sending: asyncio.Lock) -> None:
    """A heartbeat names a client's place in the log, so `sending` keeps it from overtaking a frame."""
    waiting = iter(list(group_of))
    pause = settings.HEARTBEAT_SECONDS / 2 * BATCH / max(len(group_of), LARGE_CROWD)
    while batch := list(islice(waiting, BATCH)):
        async with sending:
            heartbeats: dict[ConnectionGroup, str] = {}
            for connection in batch:
                # One that is still waiting for its first frame has no place yet.
                if (group := group_of.get(connection)) and group.state.audience:
                    if group not in heartbeats:
                        heartbeats[group] = group.next_heartbeat()
                    await connection.send_heartbeat(heartbeats[group])
        await asyncio.sleep(pause)
