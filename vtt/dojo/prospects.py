"""What two members could expect of a duel, shown to both before they consent."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from statistics import mean

from rules.dice.sources import FACES
from rules.dojo.duel import Side, begin
from rules.dojo.fighters import Fighter
from rules.dojo.odds import chance_in_series, chance_to_win, expected_attacks
from vtt.dojo.models import SERIES_LENGTHS, Terms
from vtt.dojo.view_models import MemberView


@dataclass(frozen=True)
class Prospect:
    terms: Terms
    chance: Fraction
    attacks: int  # in one duel

    @property
    def percent(self) -> int:
        return round(100 * self.chance)


def kind_of(member: MemberView) -> MemberView:
    """Only what the odds depend on, so that members who are alike share a result."""
    species = replace(member.species, name="")
    return MemberView("", "", False, species, member.weapon and "armed", member.todays_die)


def prospect(me: MemberView, rival: MemberView, terms: Terms) -> Prospect:
    return _prospect(kind_of(me), kind_of(rival), terms)


def prospects(me: MemberView, rival: MemberView) -> list[Prospect]:
    """One for each set of terms that a challenge can have."""
    return [
        prospect(me, rival, Terms(*terms)) for terms in product((True, False), (False, True), SERIES_LENGTHS)
    ]


def _could_be(member: MemberView, name: str) -> list[Fighter]:
    """Until today's sharpness is rolled, every face is as likely."""
    dice = [member.todays_die] if member.todays_die else FACES
    return [Fighter(name, member.species, member.weapon, die) for die in dice]


@lru_cache(maxsize=4096)
def _prospect(me: MemberView, rival: MemberView, terms: Terms) -> Prospect:
    pairs = product(_could_be(me, "me"), _could_be(rival, "rival"))
    duels = [begin(*pair, parry_or_dodge=terms.parry_or_dodge, bruises=terms.bruises)[0] for pair in pairs]
    needed = terms.best_of // 2 + 1
    chances = Counter(chance_to_win(duel, Side.CHALLENGER) for duel in duels)
    chance = sum(
        (count * chance_in_series(one, needed, needed - 1) for one, count in chances.items()), Fraction()
    ) / len(duels)
    return Prospect(terms, chance, round(mean(map(expected_attacks, duels))))
