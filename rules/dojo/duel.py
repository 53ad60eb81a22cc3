"""A duel as it stands between two dice."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from rules.dojo.etiquette import check_names
from rules.dojo.fighters import Fighter
from rules.dojo.modifiers import Modifiers, total
from rules.dojo.speed import speed
from rules.events import Event


class Side(IntEnum):
    CHALLENGER = 0
    OPPONENT = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)


class Phase(StrEnum):
    ROLL_OFF = "roll_off"
    ATTACK = "attack"
    DEFENCE = "defence"
    DAMAGE = "damage"


class Ending(StrEnum):
    KNOCKDOWN = "knockdown"
    YIELDED = "yielded"
    FORFEITED = "forfeited"
    STOPPED = "stopped"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Duel:
    fighters: tuple[Fighter, Fighter]
    parry_or_dodge: bool = True
    phase: Phase = Phase.ROLL_OFF
    turn: Side = Side.CHALLENGER  # who rolls the next die
    dice_rolled: int = 0
    to_beat: int = 0  # the challenger's die, halfway through a roll-off
    first: Side | None = None
    off_balance: frozenset[Side] = frozenset()
    winded: Side | None = None  # defending through the attack that would have been theirs
    paused: bool = False
    ending: Ending | None = None
    winner: Side | None = None
    bruises: bool = False  # the house rule
    bruised: tuple[int, int] = (0, 0)  # how many each side has

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def prompt(self) -> str:
        """Names the die that is awaited. A pause doesn't change which one that is."""
        return f"die-{self.dice_rolled + 1}"

    def name(self, side: Side) -> str:
        return self.fighters[side].name

    def speed(self, side: Side) -> Modifiers:
        return speed(self.fighters[side], against=self.fighters[side.other])

    def event(self, code: str, side: Side, /, **args: object) -> Event:
        """Something that one fighter did to the other."""
        return Event(
            code, {"side": side.value, "name": self.name(side), "other": self.name(side.other), **args}
        )


Outcome = tuple[Duel, list[Event]]


def begin(
    challenger: Fighter, opponent: Fighter, *, parry_or_dodge: bool = True, bruises: bool = False
) -> Outcome:
    """Set up a duel that both have consented to. No die is rolled yet."""
    check_names(challenger.name, opponent.name)
    duel = Duel((challenger, opponent), parry_or_dodge, bruises=bruises)
    speeds = {side: total(duel.speed(side)) for side in Side}
    events = [duel.event("dojo.began", Side.CHALLENGER, parry_or_dodge=parry_or_dodge)]
    if bruises:
        events.append(Event("dojo.bruises"))
    for side in Side:
        species = duel.fighters[side].species.name
        events.append(
            duel.event("dojo.speed", side, species=species, modifiers=duel.speed(side), total=speeds[side])
        )
    if speeds[Side.CHALLENGER] == speeds[Side.OPPONENT]:
        return duel, [*events, Event("dojo.level_speeds")]
    duel, started = give_first_attack(duel, max(Side, key=speeds.__getitem__))
    return duel, events + started


def give_first_attack(duel: Duel, side: Side) -> Outcome:
    return replace(duel, phase=Phase.ATTACK, turn=side, first=side), [duel.event("dojo.first", side)]


def lose(duel: Duel, loser: Side, ending: Ending) -> Outcome:
    won = duel.event("dojo.won", loser.other, ending=ending.value)
    return replace(duel, ending=ending, winner=loser.other, paused=False), [won]
