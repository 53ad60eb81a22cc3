"""Pages that show the same thing, and sending to them."""

import asyncio
import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from django.conf import settings

from vtt.rooms.realtime.connections import Connection
from vtt.rooms.realtime.render import ClientState

# A heartbeat follows this much, so that a page that has stopped reading is closed before more piles up.
CHARACTERS_BETWEEN_BEATS = 500_000
# Twisted writes nothing until the event loop gets a turn.
PAGES_AT_A_TIME = 100


@dataclass(eq=False)
class ConnectionGroup:
    """A nameless crowd is one row."""

    screen: ClientState
    pages: set[Connection] = field(default_factory=set)
    sent_since_beat: int = 0

    def heartbeat(self) -> str:
        return json.dumps({"beat": str(self.screen.place), "nonce": secrets.token_hex(4)})


async def deliver(frames: Iterable[tuple[ConnectionGroup, str]]) -> None:
    room_in_batch = PAGES_AT_A_TIME
    for row, frame in frames:
        row.sent_since_beat += len(frame)
        heartbeat = ""
        if row.sent_since_beat > CHARACTERS_BETWEEN_BEATS:
            heartbeat, row.sent_since_beat = row.heartbeat(), 0
        for page in list(row.pages):
            await page.send(frame)
            if heartbeat:
                await page.beat(heartbeat)
            if not (room_in_batch := room_in_batch - 1):
                room_in_batch = PAGES_AT_A_TIME
                await asyncio.sleep(0)


# A crowd's heartbeats are spread over this share of the interval, so that no roll waits for all of them.
SPREAD = 0.5
FULL_HOUSE = 10_000  # pages whose round takes all of that share


async def send_heartbeats(row_of: Mapping[Connection, ConnectionGroup], sending: asyncio.Lock) -> None:
    """A heartbeat names a page's place, so `sending` keeps it out of the middle of a frame's round."""
    await asyncio.sleep((1 - SPREAD) * settings.HEARTBEAT_SECONDS)
    waiting = iter(list(row_of))
    pause = SPREAD * settings.HEARTBEAT_SECONDS * PAGES_AT_A_TIME / max(len(row_of), FULL_HOUSE)
    while batch := list(islice(waiting, PAGES_AT_A_TIME)):
        async with sending:
            heartbeats: dict[ConnectionGroup, str] = {}
            for page in batch:
                # One that is still waiting for its first frame has no place yet.
                if (row := row_of.get(page)) and row.screen.audience:
                    row.sent_since_beat = 0
                    await page.beat(heartbeats.get(row) or heartbeats.setdefault(row, row.heartbeat()))
        await asyncio.sleep(pause)
