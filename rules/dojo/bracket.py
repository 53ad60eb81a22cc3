"""A knockout: the draw, who meets whom, and what becomes of a match that isn't fought to a result."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from rules.dice.sources import Dice
from rules.dojo.duel import Duel, Ending, Side
from rules.refusal import Refusal

FEWEST = 3
MOST = 64
FULL_FIELDS = (4, 8, 16, 32, 64)  # which need no byes
REFIGHTS = 1  # of a match that the instructor stops

Who = TypeVar("Who")


class Way(StrEnum):
    """How a match was settled."""

    FOUGHT = "fought"
    BYE = "bye"
    FORFEIT = "forfeit"
    WALKOVER = "walkover"  # nobody came through to meet them
    LOT = "lot"
    VOID = "void"  # nobody goes through


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: Side | None
    way: Way


def rounds(entrants: int) -> int:
    return (entrants - 1).bit_length()


def matches_in(round_number: int, entrants: int) -> int:
    """Rounds count from 0, and a bye is a match."""
    return 1 << (rounds(entrants) - round_number - 1)


def onward(position: int) -> tuple[int, Side]:
    """Where the winner of the match at this position stands in the next round."""
    return position // 2, Side(position % 2)


def draw(entrants: Sequence[Who], dice: Dice) -> list[tuple[Who, Who | None]]:
    """The first round, from top to bottom. Everyone is as likely to get any place, and so a bye."""
    if not FEWEST <= len(entrants) <= MOST:
        raise Refusal(
            "field_size",
            "A tournament takes %(fewest)s to %(most)s fighters, and this one has %(count)s.",
            fewest=FEWEST,
            most=MOST,
            count=len(entrants),
        )
    hat = list(entrants)

    def pick() -> Who:
        return hat.pop(dice.roll(len(hat)) - 1)

    matches = matches_in(0, len(entrants))
    return [(pick(), None if bye else pick()) for bye in _spread(2 * matches - len(entrants), matches)]


def unfought(present: Collection[Side], way: Way) -> Verdict:
    """A match that at most one fighter is there for."""
    return Verdict(next(iter(present)), way) if present else Verdict(None, Way.VOID)


def judge(last: Duel, stoppages: int, dice: Dice) -> Verdict | None:
    """What the duel that ended a series means for its match. None if it is to be fought again."""
    if last.ending is Ending.STOPPED:
        return None if stoppages <= REFIGHTS else Verdict(Side(dice.roll(len(Side)) - 1), Way.LOT)
    if last.winner is None:
        return Verdict(None, Way.VOID)
    return Verdict(last.winner, Way.FORFEIT if last.ending is Ending.FORFEITED else Way.FOUGHT)


def _spread(byes: int, matches: int) -> list[bool]:
    """Shares the byes between the halves, the quarters and so on, so that no part has an easier road."""
    if matches == 1:
        return [byes == 1]
    return _spread(byes - byes // 2, matches // 2) + _spread(byes // 2, matches // 2)
