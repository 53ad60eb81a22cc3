"""A duel's commentator: what is worth saying about each event, given all that went before."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from django.utils.translation import gettext

from rules.dojo.duel import Duel, Phase, Side
from rules.dojo.exchange import Blow
from rules.dojo.fighters import Fighter, Size
from rules.dojo.odds import chance_to_win
from rules.events import Event
from rules.wording.patter import PATTER

FRESH_AFTER = 40  # remarks
A_RUN = 3  # misses, or blows survived
A_SWING = Fraction(1, 6)
LONG_ODDS = Fraction(1, 4)
QUICK_DICE = 6
MARATHON_DICE = 60


@dataclass(frozen=True)
class Remark:
    message: str
    side: Side  # of `name`
    figures: dict[str, int]
    notable: bool  # it tells of more than the die, so it adds something to the log

    def worded(self, names: Sequence[str]) -> str:
        return gettext(self.message) % {
            "name": names[self.side],
            "other": names[self.side.other],
            **self.figures,
        }


@dataclass(frozen=True)
class Occasion:
    usual: str
    special: str = ""
    count: int = 0


class Commentator:
    """Says the same things whenever it is given the same seed and the same events."""

    def __init__(self, seed: str, opening: Duel) -> None:
        self._whim = Random(seed)
        self._duel = opening
        self._said: dict[str, int] = {}
        self._remarks = 0
        self._survived = Counter[Side]()
        self._chances = {side: chance_to_win(opening, side) for side in Side}
        self._lowest = dict(self._chances)
        self._misses = 0  # in a row

    def copy(self) -> "Commentator":
        """One that carries on from here, leaving this one as it is."""
        twin = copy(self)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    def introduce(self) -> Remark:
        first, second = (fighter.species for fighter in self._duel.fighters)
        if {first.size, second.size} == {Size.SMALL, Size.BIG}:
            smaller = Side.CHALLENGER if first.size is Size.SMALL else Side.OPPONENT
            return self._say(Occasion("opening", "opening_mismatch"), smaller, {})
        return self._say(
            Occasion("opening", "opening_mirror" if first == second else ""), Side.CHALLENGER, {}
        )

    def remark(self, event: Event, after: Duel) -> Remark:
        side = Side(event.args.get("side", Side.CHALLENGER))
        if event.code == "dojo.roll_off" and after.first is not None:
            side = after.first
        chances = {one: chance_to_win(after, one) for one in Side}
        occasion = self._occasion(event, side, after, swing=chances[side] - self._chances[side])
        odds = {"before": self._chances[side], "after": chances[side], "low": self._lowest[side.other]}
        figures = {name: round(100 * chance) for name, chance in odds.items()}
        self._duel, self._chances = after, chances
        self._lowest = {one: min(self._lowest[one], chances[one]) for one in Side}
        return self._say(occasion, side, figures | {"count": occasion.count})

    def _occasion(self, event: Event, side: Side, after: Duel, swing: Fraction) -> Occasion:
        match event.code:
            case "dojo.roll_off" if after.phase is Phase.ROLL_OFF:
                return Occasion("roll_off" if side is Side.CHALLENGER else "level")
            case "dojo.roll_off":
                return Occasion("first")
            case "dojo.attack":
                return self._hit(side) if event.args["hit"] else self._miss()
            case "dojo.defence" if event.args["stopped"]:
                recovered = side in self._duel.off_balance
                return Occasion(event.args["move"], "recovery" if recovered else "")
            case "dojo.defence":
                return Occasion("through")
            case "dojo.damage" if event.args["blow"] == Blow.KNOCKDOWN:
                return self._knockdown(side, after)
            case "dojo.damage":
                self._survived[side] += 1
                special = "survivor" if self._survived[side] >= A_RUN else "swing" if swing >= A_SWING else ""
                return Occasion(event.args["blow"], special, self._survived[side])
            case "dojo.won":
                return Occasion(event.args["ending"])
        return Occasion(event.code.removeprefix("dojo."))

    def _miss(self) -> Occasion:
        self._misses += 1
        if self._duel.winded is not None:
            return Occasion("miss", "let_off")
        return Occasion("miss", "misses" if self._misses >= A_RUN else "", self._misses)

    def _hit(self, side: Side) -> Occasion:
        misses, self._misses = self._misses, 0
        if misses >= A_RUN:
            return Occasion("hit", "at_last", misses)
        if self._duel.winded is not None:
            return Occasion("hit", "pressing")
        return Occasion("hit", "opening_found" if side.other in self._duel.off_balance else "")

    def _knockdown(self, loser: Side, after: Duel) -> Occasion:
        sizes = (after.fighters[loser].species.size, after.fighters[loser.other].species.size)
        stories = {
            "giant_killing": sizes == (Size.BIG, Size.SMALL),
            "quick": after.dice_rolled <= QUICK_DICE,
            "marathon": after.dice_rolled >= MARATHON_DICE,
            "comeback": self._lowest[loser.other] < LONG_ODDS,
        }
        return Occasion(
            "knockdown", next((name for name, true in stories.items() if true), ""), after.dice_rolled
        )

    def _say(self, occasion: Occasion, side: Side, figures: dict[str, int]) -> Remark:
        usual = _lines(occasion.usual, self._duel.fighters[side])
        special = self._fresh(PATTER[occasion.special]) if occasion.special else []
        lines = special or self._fresh(usual) or [min(usual, key=self._said.__getitem__)]
        # Of Random's methods, only `random` is promised to give the same in every version of Python.
        line = lines[int(self._whim.random() * len(lines))]
        self._remarks += 1
        self._said[line] = self._remarks
        return Remark(line, side, figures, notable=bool(special))

    def _fresh(self, lines: Sequence[str]) -> list[str]:
        unsaid = [line for line in lines if line not in self._said]
        return unsaid or [line for line in lines if self._remarks - self._said[line] >= FRESH_AFTER]


def _lines(occasion: str, fighter: Fighter) -> list[str]:
    traits = (fighter.species.name, fighter.species.size, fighter.weapon or "paws")
    return [*PATTER[occasion], *(line for trait in traits for line in PATTER.get(f"{occasion}:{trait}", ()))]
