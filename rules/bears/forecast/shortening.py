"""Finds effects that end a long fight sooner, and leave the chance to win about as it was."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from rules import limits
from rules.bears.effects import AGENTS, FOES, Effect, Trigger, What, When
from rules.bears.forecast.conditions import Conditions, Overworked
from rules.bears.forecast.figures import SLOG, Figures
from rules.bears.forecast.playing import SEED, QuickDice, forecast, play_out
from rules.bears.forecast.questions import Opposition, Question
from rules.bears.sheet import Character, Lasts
from rules.refusal import Refusal


class Lever(StrEnum):
    # What the foes get in return.
    FURY = "fury"
    BLAST = "blast"
    # What shortens a fight.
    RALLY = "rally"
    COLLAPSE = "collapse"
    CRACK = "crack"
    BREAK = "break"
    ROUT = "rout"


Changes = Mapping[Lever, int]  # with an amount, which is 1 where it means nothing
_Mix = tuple[tuple[Lever, int], ...]  # the same, as a key

LEEWAY = 0.05  # by which the chance to win may change
WORTHWHILE = 2  # rounds saved, if it is still a slog
MOST_FURY, MOST_BLAST = 2, 6
GLANCE, SECOND_LOOK = 100, 500
MOST_WORK = 3_000_000  # of the search. The figures before and after are forecasts of their own.


@dataclass(frozen=True, slots=True)
class Shortening:
    before: Figures
    changes: Changes  # empty if nothing was found
    after: Figures


def boss_of(fight: Opposition) -> Character:
    return max(fight.foes, key=lambda one: sum(one.full.values()))


def triggers_for(fight: Opposition, changes: Changes) -> list[Trigger]:
    boss = boss_of(fight).part or boss_of(fight).id
    levers = {
        Lever.FURY: (When.ROUND, 1, What.MODIFIER, FOES),
        Lever.BLAST: (When.ROUND, 2, What.DAMAGE, AGENTS),
        Lever.RALLY: (When.ROUND, 3, What.MODIFIER, AGENTS),
        Lever.COLLAPSE: (When.ROUND, 4, What.DAMAGE, FOES),
        Lever.CRACK: (When.HALF, 1, What.DAMAGE, boss),
        Lever.BREAK: (When.HALF, 1, What.FLEE, FOES),
        Lever.ROUT: (When.OUT, 1, What.FLEE, FOES),
    }
    return [
        Trigger(
            lever.value,
            when,
            fight.id,
            Effect(what, target, 0 if what is What.FLEE else changes[lever], lasts=Lasts.FIGHT),
            round,
            "" if when is When.ROUND else boss,
        )
        for lever, (when, round, what, target) in levers.items()
        if lever in changes
    ]


def changed(question: Question, changes: Changes) -> Question:
    (fight,) = question.ahead
    script = replace(fight.script, triggers=(*fight.script.triggers, *triggers_for(fight, changes)))
    return replace(question, ahead=(replace(fight, script=script),))


def shorten(question: Question, most_work: int = MOST_WORK) -> Shortening:
    """The gentlest change that makes it no slog, or else the one that saves most."""
    before = forecast(question)
    search = _Search(question, before.win, Conditions(question.game.rules, most_work))
    found: list[tuple[int, Changes]] = []

    def confirmed(changes: Changes) -> Shortening | None:
        with suppress(Refusal):
            after = forecast(changed(question, changes))
            is_shorter = after.median_rounds <= max(SLOG, before.median_rounds - WORTHWHILE)
            if is_shorter and abs(after.win - before.win) <= LEEWAY:
                return Shortening(before, changes, after)
        return None

    if before.is_slog:
        with suppress(Overworked):
            for rounds, changes in search.balanced():
                found.append((rounds, changes))
                if rounds < SLOG:  # with a round to spare, since this was only a look
                    break
    best = (confirmed(changes) for _, changes in sorted(found, key=lambda one: one[0])[:3])
    return next(filter(None, best), Shortening(before, {}, before))


class _Search:
    def __init__(self, question: Question, win: float, known: Conditions) -> None:
        self.question, self.win, self.known = question, win, known
        self._figures = cache(self._play)

    def balanced(self) -> Iterator[tuple[int, Changes]]:
        """Each cut that something makes up for, with the median of rounds."""
        for cut in _cuts(self.question.ahead[0]):
            for fury in range(MOST_FURY + 1):
                mixes = ({**cut, Lever.FURY: fury, Lever.BLAST: blast} for blast in range(MOST_BLAST + 1))
                ladder = [tuple((lever, amount) for lever, amount in mix.items() if amount) for mix in mixes]
                step = bisect_left(ladder, True, key=lambda one: self._gain(one, GLANCE) < 0.7 * LEEWAY)
                near = [
                    one for one in ladder[max(step - 1, 0) : step + 1] if self._miss(one, GLANCE) < 3 * LEEWAY
                ]
                best = min(near, key=lambda one: self._miss(one, SECOND_LOOK), default=None)
                if best and self._miss(best, SECOND_LOOK) <= LEEWAY:
                    yield self._figures(best, SECOND_LOOK).median_rounds, dict(best)
                    break
                if step == 0:  # more fury would be harder still
                    break

    def _gain(self, changes: _Mix, plays: int) -> float:
        return self._figures(changes, plays).win - self.win

    def _miss(self, changes: _Mix, plays: int) -> float:
        return abs(self._gain(changes, plays))

    def _play(self, changes: _Mix, plays: int) -> Figures:
        with suppress(Refusal):
            question = changed(self.question, dict(changes))
            figures = play_out(question, self.known, plays, QuickDice(SEED + plays))
            if figures.plays == plays:
                return figures
        raise Overworked


def _cuts(fight: Opposition) -> list[Changes]:
    """The gentlest first."""
    crack = min(max(1, sum(boss_of(fight).full.values()) // 4), limits.STAT_POINTS)
    rout = {Lever.ROUT: 1} if len(fight.foes) + len(fight.late) > 1 else {}
    return [
        {**rout, Lever.CRACK: crack},
        {**rout, Lever.CRACK: crack, Lever.RALLY: 1},
        {**rout, Lever.CRACK: crack, Lever.RALLY: 2},
        {Lever.BREAK: 1},
        {**rout, Lever.RALLY: 2, Lever.COLLAPSE: 3},
        {Lever.BREAK: 1, Lever.RALLY: 2, Lever.COLLAPSE: 3},
    ]
