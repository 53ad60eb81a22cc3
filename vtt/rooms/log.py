"""Reading the log. `readable` and `private_to` are its only queries, and leave out what is secret."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rules.wording.lines import Line, tell
from vtt.rooms.models import Entry, PrivateEntry, Room, Strike
from vtt.rooms.viewers import Audience

PAGE = 50
REDACTED = "chat.blanked"  # says that earlier entries have lost their words
REWORDED = "log.reworded"  # says that a moderator has changed a name in earlier entries

AnyEntry = Entry | PrivateEntry
Drawer = Callable[[Room, AnyEntry, Line, bool], str | None]
_drawers: list[Drawer] = []
_striking: set[str] = set()


@dataclass(frozen=True)
class LogCursor:
    """How far a page has read, in the numbering that its viewer sees."""

    with_secrets: bool
    number: int
    own: int = 0  # how many of the viewer's private entries

    def __str__(self) -> str:
        return f"{'all' if self.with_secrets else 'open'}-{self.number}" + (
            f"-{self.own}" if self.own else ""
        )

    @classmethod
    def parse(cls, text: str) -> Self | None:
        match = re.fullmatch(r"(all|open)-([0-9]{1,15})(?:-([0-9]{1,15}))?", text)
        return cls(match[1] == "all", int(match[2]), int(match[3] or 0)) if match else None

    @classmethod
    def latest(cls, room: Room, audience: Audience, reader: str = "") -> Self:
        number = room.all_entries if audience.sees_secrets else room.open_entries
        return cls(audience.sees_secrets, number, room.private_counts.get(reader, 0))

    @property
    def column(self) -> str:
        return "number" if self.with_secrets else "open_number"

    def can_catch_up_with(self, latest: Self) -> bool:
        """False after a long gap, a change of role or a restored database: the page then starts afresh."""
        missed = (latest.number - self.number, latest.own - self.own)
        return self.with_secrets == latest.with_secrets and all(0 <= count <= PAGE for count in missed)


def readable(room: Room, until: LogCursor, after: int | None = None) -> QuerySet[Entry]:
    """The entries past `after` and up to `until`, each with its `place`; one page if `after` is left out."""
    first = (until.number - PAGE if after is None else after) + 1
    numbered = room.entries.annotate(place=F(until.column), struck=F("strike__kind"))
    return numbered.filter(**{f"{until.column}__range": (first, until.number)}).order_by(until.column)


def private_to(reader: str, room: Room, until: LogCursor, after: int = 0) -> QuerySet[PrivateEntry]:
    own = room.private_entries.filter(reader=reader, number__gt=after, number__lte=until.own)
    placed = own.annotate(place=F("before_number" if until.with_secrets else "before_open_number"))
    return placed.filter(place__lte=until.number + 1).order_by("number")


def read_on(
    room: Room, reader: str, after: LogCursor, until: LogCursor, count: int
) -> tuple[list[AnyEntry], LogCursor]:
    """The first `count` entries past `after`, shared and private, and the place that they lead to."""
    shared = readable(room, until, after.number)[:count]
    private = private_to(reader, room, until, after.own)[:count] if after.own < until.own else ()
    entries = in_order(shared, private)[:count]
    number = max((place_of(one) for one in entries if isinstance(one, Entry)), default=after.number)
    own = max((one.number for one in entries if isinstance(one, PrivateEntry)), default=after.own)
    return entries, LogCursor(until.with_secrets, number, own)


class LogReader:
    """One moment of a log. Shared entries are read and rendered once, however many readers ask."""

    def __init__(self, room: Room, recent: Sequence[Entry] = ()) -> None:
        """`recent` are the last entries of the log, if they are at hand and none has been struck through."""
        self.room = room
        self._recent = recent
        self._shared: dict[tuple[bool, int, int], list[Entry]] = {}
        self._html: dict[tuple[type[AnyEntry], str, int, int, bool], str] = {}

    def render(self, until: LogCursor, reader: str = "", after: LogCursor | None = None) -> SafeString:
        """What came since `after`, or else the last page."""
        if after is None:
            entries = self.last(PAGE, until, reader)
        else:
            shared = self._read_shared(until.with_secrets, after.number, until.number)
            private = private_to(reader, self.room, until, after.own) if until.own > after.own else ()
            entries = in_order(shared, private)
        drawn = "".join(self.html(entry, fresh=after is not None) for entry in entries)
        return SafeString(drawn + (self._strikes(entries, until) if after else ""))

    def was_rewritten(self, after: LogCursor, until: LogCursor) -> bool:
        """Whether a page that had read up to `after` may show words that have since been removed."""
        since = self._read_shared(until.with_secrets, after.number, until.number)
        return any(entry.code in (REDACTED, REWORDED) for entry in since)

    def last(self, count: int, until: LogCursor, reader: str) -> list[AnyEntry]:
        """The last `count` entries up to `until`, shared and private, oldest first."""
        shared = self._read_shared(until.with_secrets, until.number - count, until.number)
        private = private_to(reader, self.room, until).reverse()[:count] if until.own > 0 else ()
        return in_order(shared, private)[-count:]

    def html(self, entry: AnyEntry, fresh: bool = False) -> str:
        key = (type(entry), getattr(entry, "reader", ""), entry.number, place_of(entry), fresh)
        if key not in self._html:
            line = tell(entry.code, entry.args)
            drawn = next(filter(None, (draw(self.room, entry, line, fresh) for draw in _drawers)), None)
            context = {"entry": entry, "line": line, "fresh": fresh}
            self._html[key] = drawn or render_to_string("rooms/entries.html", context)
        return self._html[key]

    def _strikes(self, news: list[AnyEntry], until: LogCursor) -> str:
        """Tells a page which of the entries that it already has were undone or overruled by these."""
        striking = [entry.number for entry in news if entry.code in _striking]
        if not striking:
            return ""
        places = defaultdict(list)
        struck = self.room.strikes.filter(by__in=striking).order_by("entry__number")
        for kind, place in struck.values_list("kind", f"entry__{until.column}"):
            if place:
                places[kind].append(place)
        return "".join(
            render_to_string("rooms/strikes.html", {"kind": kind, "places": places[kind]}) for kind in places
        )

    def _read_shared(self, with_secrets: bool, after: int, until: int) -> list[Entry]:
        key, end = (with_secrets, after, until), LogCursor(with_secrets, until)
        if key not in self._shared:
            at_hand = [one for one in self._recent if after < (getattr(one, end.column) or after) <= until]
            if len(at_hand) == until - max(after, 0):
                self._shared[key] = [_with_place(entry, getattr(entry, end.column)) for entry in at_hand]
            else:
                self._shared[key] = list(readable(self.room, end, after))
        return self._shared[key]


def _with_place(entry: Entry, place: int) -> Entry:
    """As `readable` would give it. A copy, since each audience has its own numbering."""
    placed = copy(entry)
    vars(placed).update(place=place, struck=None)
    return placed


def draws_entries(draw: Drawer) -> Drawer:
    """Lets a game draw some entries its own way. It answers None for the rest."""
    _drawers.append(draw)
    return draw


def strikes(*codes: str) -> None:
    """Register the events that strike earlier ones through."""
    _striking.update(codes)


def place_of(entry: AnyEntry) -> int:
    """A private entry has the place of the shared one that follows it."""
    place: int = entry.place  # type: ignore[union-attr]
    return place


def strike_on(entry: AnyEntry) -> str:
    """The kind of its strike, or "" if it has none."""
    return getattr(entry, "struck", None) or ""


def is_undone(entry: AnyEntry) -> bool:
    return strike_on(entry) == Strike.UNDONE


def in_order(shared: Iterable[Entry], private: Iterable[PrivateEntry]) -> list[AnyEntry]:
    entries: list[AnyEntry] = [*shared, *private]
    return sorted(entries, key=lambda one: (place_of(one), isinstance(one, Entry), one.number))
