"""A round of heartbeats, by which a page learns that it has missed a frame, and we that it has gone."""

import asyncio
from collections.abc import Mapping
from itertools import islice

from django.conf import settings

from vtt.rooms.pages import Page
from vtt.rooms.rows import PAGES_AT_A_TIME, Row

# A crowd's heartbeats are spread over this share of the interval, so that no roll waits for all of them.
SPREAD = 0.5
FULL_HOUSE = 10_000  # pages whose round takes all of that share


async def send_heartbeats(row_of: Mapping[Page, Row], sending: asyncio.Lock) -> None:
    """A heartbeat names a page's place, so `sending` keeps it out of the middle of a frame's round."""
    await asyncio.sleep((1 - SPREAD) * settings.HEARTBEAT_SECONDS)
    waiting = iter(list(row_of))
    pause = SPREAD * settings.HEARTBEAT_SECONDS * PAGES_AT_A_TIME / max(len(row_of), FULL_HOUSE)
    while batch := list(islice(waiting, PAGES_AT_A_TIME)):
        async with sending:
            heartbeats: dict[Row, str] = {}
            for page in batch:
                # One that is still waiting for its first frame has no place yet.
                if (row := row_of.get(page)) and row.screen.audience:
                    row.sent_since_beat = 0
                    await page.beat(heartbeats.get(row) or heartbeats.setdefault(row, row.heartbeat()))
        await asyncio.sleep(pause)
