"""What two members could expect of a duel, shown to both before they consent."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from statistics import mean

from rules.dice.sources import FACES
from rules.dojo.duel import Side, begin
from rules.dojo.fighters import Fighter
from rules.dojo.odds import chance_in_series, chance_to_win, expected_attacks
from vtt.dojo.models import SERIES_LENGTHS, Member


@dataclass(frozen=True)
class Prospect:
    parry_or_dodge: bool
    best_of: int
    chance: Fraction
    attacks: int  # in one duel

    @property
    def percent(self) -> int:
        return round(100 * self.chance)


def prospect(me: Member, rival: Member, parry_or_dodge: bool, best_of: int) -> Prospect:
    return _prospect(_could_be(me, "me"), _could_be(rival, "rival"), parry_or_dodge, best_of)


def prospects(me: Member, rival: Member) -> list[Prospect]:
    """One for each set of terms that a challenge can have."""
    return [
        prospect(me, rival, declared, best_of) for declared in (True, False) for best_of in SERIES_LENGTHS
    ]


def _could_be(member: Member, alias: str) -> tuple[Fighter, ...]:
    """Until today's sharpness is rolled, every face is as likely. Aliases let like pairs share a result."""
    dice = [member.todays_die] if member.todays_die else FACES
    return tuple(replace(member.fighter(die), name=alias) for die in dice)


@lru_cache(maxsize=4096)
def _prospect(
    mine: tuple[Fighter, ...], theirs: tuple[Fighter, ...], parry_or_dodge: bool, best_of: int
) -> Prospect:
    duels = [begin(me, rival, parry_or_dodge=parry_or_dodge)[0] for me in mine for rival in theirs]
    needed = best_of // 2 + 1
    chance = mean(
        chance_in_series(chance_to_win(duel, Side.CHALLENGER), needed, needed - 1) for duel in duels
    )
    return Prospect(parry_or_dodge, best_of, chance, round(mean(map(expected_attacks, duels))))
