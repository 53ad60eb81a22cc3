"""Losing stat points, and getting them back."""

from dataclasses import replace

from rules.bears.actions import Heal, Spread
from rules.bears.encounter import able
from rules.bears.game import Game, Outcome, Share, event
from rules.bears.rolls import roll
from rules.bears.secrets import seen_by
from rules.bears.sheet import Character
from rules.bears.stats import Points
from rules.dice.sources import Dice
from rules.events import Event
from rules.refusal import Refusal


def capacity(character: Character, share: Share) -> Points:
    """The most that each stat can take."""
    return character.wounds if share.healing else character.stats


def due(character: Character, share: Share) -> int:
    return min(share.points, sum(capacity(character, share).values()))


def spread(game: Game, action: Spread) -> Outcome:
    character, share = game[action.by], game.pending
    if not isinstance(share, Share) or share.who != character.id:
        raise Refusal("nothing_to_spread", "%(name)s has nothing to spread.", name=character.name)
    points = {stat: amount for stat, amount in action.points.items() if amount}
    _check_split(character, share, points)
    sign = 1 if share.healing else -1
    stats = {stat: value + sign * points.get(stat, 0) for stat, value in character.stats.items()}
    changed = replace(character, stats=stats, now=replace(character.now, moves=character.now.moves + 1))
    told = event(
        "mended" if share.healing else "wounded",
        character,
        changes=[[stat.value, character.stats[stat], stats[stat]] for stat in stats if stat in points],
    )
    return replace(game.having(changed), pending=None), [told, *falls_and_rises(character, changed)]


def heal(game: Game, action: Heal, dice: Dice) -> Outcome:
    healer = able(game, action.by)
    if game.encounter:
        raise Refusal("in_encounter", "Healing has to wait until the encounter is over.")
    if not healer.now.may_heal:
        raise Refusal(
            "no_attempt",
            "%(name)s has no attempt to heal: there is one after each encounter.",
            name=healer.name,
        )
    patient = seen_by(healer, game, action.target)
    if patient.masked:  # whether they are hurt is a secret
        raise Refusal("stranger", "%(name)s won't be examined.", name=patient.name)
    if not patient.hurt:
        raise Refusal("unhurt", "%(name)s isn't hurt.", name=patient.name)
    game, rolled = roll(game.readied(healer.id, may_heal=False), healer.id, action.claim, dice)
    if rolled.success:
        game = replace(game, pending=Share(patient.id, rolled.face, healing=True))
    return game, [event("healed", healer, None if patient.id == healer.id else patient, **rolled.working)]


def falls_and_rises(before: Character, after: Character) -> list[Event]:
    if before.out == after.out:
        return []
    return [event("out" if after.out else "revived", after)]


def _check_split(character: Character, share: Share, points: Points) -> None:
    most = capacity(character, share)
    for stat, amount in points.items():
        character.check_has(stat)
        if not 0 <= amount <= most[stat]:
            raise Refusal(
                "bad_split",
                "%(stat)s can take from 0 to %(most)s of the points, not %(amount)s.",
                stat=stat.term,
                most=most[stat],
                amount=amount,
            )
    if sum(points.values()) != due(character, share):
        raise Refusal(
            "bad_split",
            "The points have to add up to %(due)s, not %(given)s.",
            due=due(character, share),
            given=sum(points.values()),
        )
