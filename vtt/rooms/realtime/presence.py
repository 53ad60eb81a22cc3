"""Who has which room open, in every process. Each tells the others its own, and is forgotten if it stops."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings

from vtt.accounts.visitors import Visitor
from vtt.rooms.realtime.pubsub import PROCESS, Message, publish

PRESENT = "room.present"
MISSED_BEATS = 3.5

Pages = Mapping[Visitor, int]


@dataclass(frozen=True)
class Count:
    pages: Pages
    at: float


# By room, then by process. The inner ones are replaced, never changed, since other threads read them.
_counts: dict[str, dict[str, Count]] = {}


def present_in(room_key: str) -> Pages:
    """Who had how many pages of a room open, at the last count."""
    counts = [count.pages for count in _current(room_key).values()]
    return counts[0] if len(counts) == 1 else sum(map(Counter, counts), Counter[Visitor]())


def occupied_rooms() -> dict[str, int]:
    """How many pages each has open."""
    return {room_key: pages for room_key in list(_counts) if (pages := sum(present_in(room_key).values()))}


def pages_here() -> int:
    return sum(sum(counts[PROCESS].pages.values()) for counts in list(_counts.values()) if PROCESS in counts)


def announce(room_key: str, pages: Pages) -> None:
    """This process's own count. It has to be repeated at each heartbeat."""
    publish({"type": PRESENT, "room": room_key, "pages": [(vars(who), n) for who, n in pages.items()]})


def note(message: Message) -> None:
    """Take in a process's count."""
    room_key, counts = message["room"], _current(message["room"])
    counts[message["process"]] = Count({Visitor(**who): n for who, n in message["pages"]}, time.monotonic())
    if counts := {process: count for process, count in counts.items() if count.pages}:
        _counts[room_key] = counts
    else:
        _counts.pop(room_key, None)


def _current(room_key: str) -> dict[str, Count]:
    limit = time.monotonic() - MISSED_BEATS * settings.HEARTBEAT_SECONDS
    counts = _counts.get(room_key, {})
    return {process: count for process, count in counts.items() if process == PROCESS or count.at > limit}
