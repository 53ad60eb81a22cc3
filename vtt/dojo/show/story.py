"""A duel's log, played through the rules again: one moment for the bow, and one for each thing after it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from django.utils.functional import cached_property

from rules.dojo.duel import Duel, Ending, Side, begin, lose
from rules.dojo.exchange import Move
from rules.dojo.odds import chance_to_win
from rules.dojo.rolls import resolve
from rules.events import Event
from rules.wording.commentary import Commentator, Remark
from vtt.dojo.models import Bout
from vtt.rooms.log import LogCursor, readable
from vtt.rooms.viewers import Audience

ROLLS = ("dojo.roll_off", "dojo.attack", "dojo.defence", "dojo.damage")
INTERRUPTIONS = ("dojo.won", "dojo.paused", "dojo.resumed", "dojo.stopped", "dojo.abandoned")
FEWEST_STEPS = 12  # so that the first dice don't stretch right across


@dataclass(frozen=True)
class Moment:
    number: int
    duel: Duel
    event: Event | None  # none at the bow
    remark: Remark
    swing: Fraction = Fraction()  # how far it moved the chances

    @cached_property
    def chance(self) -> Fraction:
        """The challenger's."""
        return chance_to_win(self.duel, Side.CHALLENGER)

    @cached_property
    def percents(self) -> tuple[int, int]:
        return percents(self.chance)

    @property
    def roll(self) -> Event | None:
        return self.event if self.event and self.event.code in ROLLS else None


@dataclass(frozen=True)
class Story:
    """No moment depends on a later one, so the story so far is the start of the whole story."""

    moments: tuple[Moment, ...]
    commentator: Commentator = field(compare=False)  # only ever copied

    @classmethod
    def begin(cls, seed: str, opening: Duel) -> Self:
        commentator = Commentator(seed, opening)
        return cls((Moment(0, opening, None, commentator.introduce()),), commentator)

    @classmethod
    def of(cls, bout: Bout) -> "Story":
        opening = begin(
            *bout.duel.fighters, parry_or_dodge=bout.duel.parry_or_dodge, bruises=bout.duel.bruises
        )[0]
        log = readable(bout.room, LogCursor.latest(bout.room, Audience.SPECTATORS), after=0)
        rows = log.filter(code__in=ROLLS + INTERRUPTIONS).values_list("code", "args")
        return cls.begin(bout.room.key, opening).after(Event(code, args) for code, args in rows)

    def after(self, events: Iterable[Event]) -> "Story":
        moments, commentator = list(self.moments), self.commentator.copy()
        for event in events:
            # A knockdown's die has told of the win already.
            if event.code in ROLLS + INTERRUPTIONS and not moments[-1].duel.over:
                duel = _after(moments[-1].duel, event)
                remark = commentator.remark(event, duel)
                swing = abs(chance_to_win(duel, Side.CHALLENGER) - moments[-1].chance)
                moments.append(Moment(len(moments), duel, event, remark, swing))
        return Story(tuple(moments), commentator)


def _after(duel: Duel, event: Event) -> Duel:
    what = event.code.removeprefix("dojo.")
    if event.code in ROLLS:
        return resolve(duel, Move(event.args.get("move", what)), event.args["die"])[0]
    if what == "won":
        return lose(duel, Side(event.args["side"]).other, Ending(event.args["ending"]))[0]
    if what in ("paused", "resumed"):
        return replace(duel, paused=what == "paused")
    return replace(duel, paused=False, ending=Ending(what))


@dataclass(frozen=True)
class Swing:
    before: Moment
    after: Moment

    @property
    def side(self) -> Side:
        """Who gained by it."""
        return Side.CHALLENGER if self.after.chance > self.before.chance else Side.OPPONENT

    @cached_property
    def percents(self) -> tuple[int, int]:
        return self.before.percents[self.side], self.after.percents[self.side]


def percents(chance: Fraction) -> tuple[int, int]:
    """Each side's, adding up to 100."""
    first = round(100 * chance)
    return first, 100 - first


def biggest_swing(story: Sequence[Moment]) -> Swing | None:
    """The finish is left out, or it would nearly always be the one."""
    biggest = max((one for one in story if not one.duel.over), key=lambda one: one.swing)
    return Swing(story[biggest.number - 1], biggest) if biggest.swing else None


def graph_points(story: Sequence[Moment]) -> list[str]:
    """The chance to win after each moment, for an SVG that is 100 units each way."""
    steps = max(len(story) - 1, 1 if story[-1].duel.over else FEWEST_STEPS)
    return [f"{round(100 * one.number / steps, 1):g},{one.percents[Side.OPPONENT]}" for one in story]
