"""Pages that show the same thing, and sending to them."""

import asyncio
import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from vtt.rooms.frames import Screen
from vtt.rooms.pages import Page

# A heartbeat follows this much, so that a page that has stopped reading is closed before more piles up.
CHARACTERS_BETWEEN_BEATS = 500_000
# Twisted writes nothing until the event loop gets a turn.
PAGES_AT_A_TIME = 100


@dataclass(eq=False)
class Row:
    """A nameless crowd is one row."""

    screen: Screen
    pages: set[Page] = field(default_factory=set)
    sent_since_beat: int = 0

    def heartbeat(self) -> str:
        return json.dumps({"beat": str(self.screen.place), "nonce": secrets.token_hex(4)})


async def deliver(frames: Iterable[tuple[Row, str]]) -> None:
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
