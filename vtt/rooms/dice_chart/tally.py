"""Counts the faces in a room's open log. Each game says which of its entries hold dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.cache import cache

from vtt.rooms.log import LogCursor, readable
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience

REMEMBERED_SECONDS = 7 * 24 * 60 * 60

Sides = int | str  # "F" for a Fate die
Throw = tuple[Sides, int]
Reader = Callable[[Mapping[str, Any]], Iterable[Throw]]
_readers: dict[str, Reader] = {}
_before_a_repeat: set[str] = set()


def counts_dice(*codes: str) -> Callable[[Reader], Reader]:
    """Register what finds the dice in the arguments of these events."""

    def register(reader: Reader) -> Reader:
        _readers.update(dict.fromkeys(codes, reader))
        return reader

    return register


def precedes_a_repeat(code: str) -> None:
    """The entry after one of these shows an old die again."""
    _before_a_repeat.add(code)


@dataclass(frozen=True)
class _Counted:
    up_to: int
    last_at: datetime | None  # tells this log from one that was restored and has grown again
    throws: Counter[Throw]


def tally(room: Room) -> Counter[Throw]:
    """The same for everybody, the GM too. It reads only what has been logged since it was last asked."""
    key, latest = f"dice-chart:1:{room.key}", LogCursor.latest(room, Audience.SPECTATORS)
    known: _Counted | None = cache.get(key)
    if known is None or known.up_to > latest.number or known.last_at != _time_of(room, known.up_to):
        known = _Counted(0, None, Counter())
    throws = known.throws + Counter(_throws(room, latest, known.up_to))
    cache.set(key, _Counted(latest.number, _time_of(room, latest.number), throws), REMEMBERED_SECONDS)
    return throws


def _throws(room: Room, until: LogCursor, after: int) -> Iterable[Throw]:
    entries = readable(room, until, after).filter(code__in=[*_readers, *_before_a_repeat])
    repeated = False
    for code, args in entries.values_list("code", "args").iterator():
        if code in _readers and not repeated:
            yield from _readers[code](args)
        repeated = code in _before_a_repeat


def _time_of(room: Room, number: int) -> datetime | None:
    return readable(room, LogCursor(False, number), number - 1).values_list("at", flat=True).first()
