"""Connections that are sent the same frames, and the sending itself."""

import asyncio
import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from django.conf import settings

from vtt.rooms.realtime.clients import ClientState
from vtt.rooms.realtime.connections import Connection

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
