"""A sensible way to spread damage or healing, and answers for those who leave it to the referee."""

from dataclasses import replace

from rules.bears.actions import Dodge, Spread
from rules.bears.game import Blow, Game, HouseRules, Share
from rules.bears.sheet import Character, Claim, Readiness
from rules.bears.stats import Points, Stat
from rules.bears.ways import all_ways, usual_attacks
from rules.bears.wounds import capacity, due


def suggested_split(rules: HouseRules, character: Character, share: Share) -> Points:
    """Damage goes first to what a fight needs least; healing goes first to what it needs most."""
    order = _by_worth(rules, character, share.healing)
    most, left = capacity(character, share), due(character, share)
    split = {}
    for stat in reversed(order) if share.healing else order:
        if points := min(left, most.get(stat, 0)):
            split[stat] = points
            left -= points
    return split


def plain_answer(game: Game, pending: Blow | Share, claim_skill: bool = False) -> Dodge | Spread:
    character = game[pending.who]
    if isinstance(pending, Blow):
        return Dodge(character.id, Claim(Stat.SPEED, skill=claim_skill and Stat.SPEED in character.skills))
    return Spread(character.id, suggested_split(game.rules, character, pending))


def is_foregone(game: Game, pending: Blow | Share) -> bool:
    """Whether there is nothing to decide: no claim could save the dodge, or only one split is possible."""
    character = game[pending.who]
    if isinstance(pending, Blow):
        return not any(way.chance for way in all_ways(game.rules, character, Stat.SPEED))
    room = [points for points in capacity(character, pending).values() if points]
    return len(room) == 1 or sum(room) == due(character, pending)


def _by_worth(rules: HouseRules, character: Character, when_whole: bool) -> list[Stat]:
    """Least useful first. Speed also dodges, so Power outranks it only as the better attack."""
    judged = replace(character, stats=character.full if when_whole else character.stats, now=Readiness())
    attacks = usual_attacks(rules, judged)
    by_speed = max((way.target for way in attacks if way.claim.stat is Stat.SPEED), default=0)
    if attacks and attacks[0].target > by_speed:
        return [Stat.CHARM, Stat.DBK, Stat.SPEED, Stat.POWER]
    return [Stat.CHARM, Stat.DBK, Stat.POWER, Stat.SPEED]
