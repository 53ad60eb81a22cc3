"""What two members could expect of a duel, shown to both before they consent."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from statistics import mean

from rules.dice.sources import FACES
from rules.dojo.duel import Side, begin
from rules.dojo.fighters import Fighter
from rules.dojo.odds import chance_in_series, chance_to_win, expected_attacks
from vtt.dojo.models import SERIES_LENGTHS
from vtt.dojo.view_models import MemberView


@dataclass(frozen=True)
class Prospect:
    parry_or_dodge: bool
    best_of: int
    chance: Fraction
    attacks: int  # in one duel

    @property
    def percent(self) -> int:
        return round(100 * self.chance)


def kind_of(member: MemberView) -> MemberView:
    """Only what the odds depend on, so that members who are alike share a result."""
    species = replace(member.species, name="")
    return MemberView("", "", False, species, member.weapon and "armed", member.todays_die)


def prospect(me: MemberView, rival: MemberView, parry_or_dodge: bool, best_of: int) -> Prospect:
    return _prospect(kind_of(me), kind_of(rival), parry_or_dodge, best_of)


def prospects(me: MemberView, rival: MemberView) -> list[Prospect]:
    """One for each set of terms that a challenge can have."""
    return [
        prospect(me, rival, declared, best_of) for declared in (True, False) for best_of in SERIES_LENGTHS
    ]


def _could_be(member: MemberView, name: str) -> list[Fighter]:
    """Until today's sharpness is rolled, every face is as likely."""
    dice = [member.todays_die] if member.todays_die else FACES
    return [Fighter(name, member.species, member.weapon, die) for die in dice]


@lru_cache(maxsize=4096)
def _prospect(me: MemberView, rival: MemberView, parry_or_dodge: bool, best_of: int) -> Prospect:
    pairs = product(_could_be(me, "me"), _could_be(rival, "rival"))
    duels = [begin(*pair, parry_or_dodge=parry_or_dodge)[0] for pair in pairs]
    needed = best_of // 2 + 1
    chance = mean(
        chance_in_series(chance_to_win(duel, Side.CHALLENGER), needed, needed - 1) for duel in duels
    )
    return Prospect(parry_or_dodge, best_of, chance, round(mean(map(expected_attacks, duels))))
