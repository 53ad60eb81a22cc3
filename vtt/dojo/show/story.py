"""A duel's log, played through the rules again: one moment for the bow, and one for each thing after it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from rules.dojo.duel import Duel, Ending, Side, begin, lose
from rules.dojo.exchange import Move
from rules.dojo.odds import chance_to_win
from rules.dojo.rolls import resolve
from rules.events import Event
from rules.wording.commentary import Commentator, Remark
from vtt.dojo.models import Bout
from vtt.rooms.log import LogCursor, readable
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience

ROLLS = ("dojo.roll_off", "dojo.attack", "dojo.defence", "dojo.damage")
INTERRUPTIONS = ("dojo.won", "dojo.paused", "dojo.resumed", "dojo.stopped", "dojo.abandoned")


@dataclass(frozen=True)
class Moment:
    number: int
    duel: Duel
    event: Event | None  # none at the bow
    remark: Remark
    misses: int = 0  # in a row

    @cached_property
    def chance(self) -> Fraction:
        """The challenger's."""
        return chance_to_win(self.duel, Side.CHALLENGER)

    @property
    def roll(self) -> Event | None:
        return self.event if self.event and self.event.code in ROLLS else None


class Story:
    """No moment depends on a later one, so the story so far is the start of the whole story."""

    def __init__(self, seed: str, opening: Duel) -> None:
        self._commentator = Commentator(seed, opening)
        self._entries_read = 0
        self.moments = [Moment(0, opening, None, self._commentator.introduce())]

    @classmethod
    def of(cls, bout: Bout) -> Self:
        return cls(bout.room.key, begin(*bout.duel.fighters, parry_or_dodge=bout.duel.parry_or_dodge)[0])

    def read_on(self, room: Room) -> list[Moment]:
        latest = LogCursor.latest(room, Audience.SPECTATORS)
        if latest.number > self._entries_read:
            entries = readable(room, latest, self._entries_read).filter(code__in=ROLLS + INTERRUPTIONS)
            self.tell(Event(code, args) for code, args in entries.values_list("code", "args"))
            self._entries_read = latest.number
        return self.moments

    def tell(self, events: Iterable[Event]) -> list[Moment]:
        for event in events:
            if self.moments[-1].duel.over:  # a knockdown's die has told of the win already
                break
            duel = _after(self.moments[-1].duel, event)
            remark = self._commentator.remark(event, duel)
            self.moments.append(Moment(len(self.moments), duel, event, remark, self._commentator.misses))
        return self.moments


def story_of(bout: Bout) -> list[Moment]:
    return Story.of(bout).read_on(bout.room)


def _after(duel: Duel, event: Event) -> Duel:
    what = event.code.removeprefix("dojo.")
    if event.code in ROLLS:
        return resolve(duel, Move(event.args.get("move", what)), event.args["die"])[0]
    if what == "won":
        return lose(duel, Side(event.args["side"]).other, Ending(event.args["ending"]))[0]
    if what in ("paused", "resumed"):
        return replace(duel, paused=what == "paused")
    return replace(duel, paused=False, ending=Ending(what))
