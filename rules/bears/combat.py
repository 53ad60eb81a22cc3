"""What a character can do with a turn, and the dodge that answers a hit."""

from dataclasses import replace

from rules.bears.actions import Attack, Boost, Dodge, Watch
from rules.bears.encounter import take_turn
from rules.bears.game import Blow, Game, Outcome, Share, event
from rules.bears.rolls import check_stat, roll
from rules.bears.secrets import revealed, seen_by
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.bears.ways import attack_stats
from rules.dice.sources import Dice
from rules.refusal import Refusal


def attack(game: Game, action: Attack, dice: Dice) -> Outcome:
    game, attacker = take_turn(game, action.by)
    target = foe_of(attacker, game, action.target)
    if action.claim.stat not in attack_stats(attacker):
        raise Refusal("wrong_stat", "An attack uses Power or Speed, unless the GM allows another stat.")
    game, events = revealed(game, [attacker])
    game, rolled = roll(game, attacker.id, action.claim, dice, attacking=True)
    if rolled.success:
        game = replace(game, pending=Blow(target.id, attacker.id, rolled.face))
    told = rolled.working | ({"words": action.words} if action.words else {})
    return game, [*events, event("attacked", game[attacker.id], target, **told)]


def dodge(game: Game, action: Dodge, dice: Dice) -> Outcome:
    dodger, blow = game[action.by], game.pending
    if not isinstance(blow, Blow) or blow.who != dodger.id:
        raise Refusal("nothing_to_dodge", "%(name)s has nothing to dodge.", name=dodger.name)
    check_stat(action.claim, Stat.SPEED)
    game, rolled = roll(game, dodger.id, action.claim, dice)
    game = replace(game, pending=None if rolled.success else Share(dodger.id, blow.damage))
    if dodger.kind and not (rolled.success or game.rules.ruthless):
        game = game.readied(dodger.id, grudge=blow.attacker)
    return game, [event("dodged", dodger, damage=blow.damage, **rolled.working)]


def watch(game: Game, action: Watch, dice: Dice) -> Outcome:
    game, watcher = take_turn(game, action.by)
    if watcher.side is not Side.AGENTS:
        raise Refusal("not_an_agent", "Only agents watch bears.")
    bear = None if action.target is None else within_reach(seen_by(watcher, game, action.target))
    if bear and bear.side is not Side.BEARS:
        raise Refusal("not_a_bear", "%(name)s is not a bear.", name=bear.name)
    check_stat(action.claim, Stat.DBK)
    game, rolled = roll(game, watcher.id, action.claim, dice)
    watched = event("watched", watcher, bear, **rolled.working)
    if not rolled.success:
        return game, [watched]
    game, events = revealed(game.readied(watcher.id, edge=rolled.face), game.cast)
    return game, [watched, *events]


def boost(game: Game, action: Boost, dice: Dice) -> Outcome:
    game, boss = take_turn(game, action.by)
    if not (boss.kind and boss.kind.boosts and boss.side is Side.BEARS):
        raise Refusal("not_a_kingpin", "%(name)s isn't of a kind that boosts others.", name=boss.name)
    lackey = within_reach(game[action.target])
    if lackey.side is not Side.BEARS or lackey.id == boss.id:
        raise Refusal("not_a_lackey", "A boost goes to one other bear.")
    check_stat(action.claim, Stat.DBK)
    game, rolled = roll(game, boss.id, action.claim, dice)
    if rolled.success:
        game = game.readied(lackey.id, edge=rolled.face, helped=False)
    return game, [event("boosted", boss, lackey, **rolled.working)]


def foe_of(character: Character, game: Game, id: str) -> Character:
    target = within_reach(seen_by(character, game, id))
    if target.side is character.side:
        raise Refusal("same_side", "%(name)s is on the same side.", name=target.name)
    return target


def within_reach(character: Character) -> Character:
    if character.side is Side.NEITHER:
        raise Refusal("bystander", "%(name)s isn't in this fight.", name=character.name)
    if character.out:
        raise Refusal("target_out", "%(name)s is already out.", name=character.name)
    character.check_standing()
    return character
