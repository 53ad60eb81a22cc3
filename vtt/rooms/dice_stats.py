"""Counts the faces in a room's open log, for its charts. Each game says which entries hold dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from rules.dice.evenness import FEWEST_PER_FACE, chance_of_as_uneven
from vtt.core.cache import in_shared_cache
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
    """Register codes after which the next entry repeats an earlier die, which must not count twice."""
    _before_a_repeat.add(code)


@dataclass(frozen=True)
class _Counted:
    up_to: int
    last_at: datetime | None  # tells this log from one that was restored and has grown again
    throws: Counter[Throw]


def tally(room: Room) -> Counter[Throw]:
    """The same for everybody, the GM too. It reads only what has been logged since it was last asked."""
    key, latest = f"dice-chart:1:{room.key}", LogCursor.latest(room, Audience.SPECTATORS)
    known: _Counted | None = in_shared_cache(lambda cache: cache.get(key))
    if known is None or known.up_to > latest.number or known.last_at != _time_of(room, known.up_to):
        known = _Counted(0, None, Counter())
    throws = known.throws + Counter(_throws(room, latest, known.up_to))
    counted = _Counted(latest.number, _time_of(room, latest.number), throws)
    in_shared_cache(lambda cache: cache.set(key, counted, REMEMBERED_SECONDS))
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


# Each bar's faces, for the dice that are drawn, in the order shown.
KINDS: dict[Sides, list[range]] = {
    **{sides: [range(face, face + 1) for face in range(1, sides + 1)] for sides in (6, 20, 4, 8, 10, 12)},
    100: [range(low, low + 10) for low in range(1, 100, 10)],
    "F": [range(face, face + 1) for face in (-1, 0, 1)],
}
WIDTH, BASE, TALLEST = 360, 130, 110
ROOM_FOR_COUNTS = 12  # bars
UNUSUAL, RARE = 0.05, 0.001


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    left: int
    middle: int
    width: int
    top: int
    height: int


@dataclass(frozen=True)
class Chart:
    sides: Sides
    bars: list[Bar]
    fair_level: int
    chance: float | None  # of a spread at least this uneven

    @property
    def throws(self) -> int:
        return sum(bar.count for bar in self.bars)

    @property
    def expected(self) -> float:
        return self.throws / len(self.bars)

    @property
    def needed(self) -> int:
        return FEWEST_PER_FACE * len(self.bars)

    @property
    def has_room_for_counts(self) -> bool:
        return len(self.bars) <= ROOM_FOR_COUNTS

    @property
    def reading(self) -> str:
        if self.chance is None:
            return "too few"
        return "rare" if self.chance < RARE else "unusual" if self.chance < UNUSUAL else "ordinary"


def charts(throws: Counter[Throw]) -> list[Chart]:
    rolled = {sides for sides, _ in throws}
    return [_chart(sides, throws) for sides in KINDS if sides in rolled]


def _chart(sides: Sides, throws: Counter[Throw]) -> Chart:
    counts = [sum(throws[sides, face] for face in faces) for faces in KINDS[sides]]
    step, scale = WIDTH // len(counts), TALLEST / max(counts)
    gap = step // 8
    bars = []
    for index, (faces, count) in enumerate(zip(KINDS[sides], counts, strict=True)):
        label = str(faces[0]).replace("-", "−") if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"
        left, height = index * step, round(count * scale)
        bars.append(Bar(label, count, left + gap, left + step // 2, step - 2 * gap, BASE - height, height))
    fair_level = BASE - round(scale * sum(counts) / len(counts))
    return Chart(sides, bars, fair_level, chance_of_as_uneven(counts))
