"""The ways in which a character could make a test, and which of them a sensible player would think of."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from rules.bears.game import Call, HouseRules
from rules.bears.gear import Item
from rules.bears.rolls import Odds, odds_of
from rules.bears.sheet import Character, Claim
from rules.bears.stats import ATTACK_STATS, Stat
from rules.refusal import Refusal


def attack_stats(character: Character) -> list[Stat]:
    return [stat for stat in Stat if stat in ATTACK_STATS or stat is character.now.ruling.attack_stat]


@lru_cache(maxsize=8192)  # after each move everybody's are asked for, and few have changed
def all_ways(
    rules: HouseRules,
    character: Character,
    *stats: Stat,
    call: Call | None = None,
    prize: Item | None = None,
    attacking: bool = False,
) -> tuple[Odds, ...]:
    ways = []
    for claim in _claims(character, stats):
        with suppress(Refusal):
            ways.append(odds_of(rules, character, claim, call, prize, attacking))
    return tuple(ways)


def is_wasteful(rules: HouseRules, character: Character, claim: Claim) -> bool:
    """Legal, but it claims something that can't count."""
    if character.now.ruling.no_claim:
        return claim.skill or claim.item is not None
    return claim.skill and claim.item is not None and not rules.bonuses_stack


def is_usual_test(character: Character, claim: Claim) -> bool:
    """Plain, with the skill, or with gear made for the stat."""
    if claim.item is None:
        return True
    item = character.item(claim.item)
    return item.stat is claim.stat and not item.is_weapon


def worthwhile_attacks(rules: HouseRules, character: Character) -> list[Odds]:
    ways = all_ways(rules, character, *attack_stats(character), attacking=True)
    return [way for way in ways if not is_wasteful(rules, character, way.claim)]


def usual_attacks(rules: HouseRules, character: Character) -> list[Odds]:
    """Each weapon with its own stat, a Power skill, or else bare hands. The likeliest comes first."""
    ways = worthwhile_attacks(rules, character)
    usual = [way for way in ways if _suits_an_attack(character, way.claim)]
    if not any(way.claim.stat is Stat.POWER for way in usual):
        usual += [way for way in ways if way.claim == Claim(Stat.POWER)]
    return sorted(usual or ways[:1], key=lambda way: (-way.target, way.claim.item is None))


def _suits_an_attack(character: Character, claim: Claim) -> bool:
    if claim.item is not None:
        item = character.item(claim.item)
        return item.is_weapon and item.stat is claim.stat
    if claim.stat is Stat.POWER:
        return claim.skill
    return claim.stat not in ATTACK_STATS or character.now.ruling.no_claim


def _claims(character: Character, stats: Iterable[Stat]) -> Iterator[Claim]:
    names = dict.fromkeys(item.name for item in character.items)
    for stat in stats:
        for item in (None, *names):
            yield Claim(stat, False, item)
            if stat in character.skills:
                yield Claim(stat, True, item)
