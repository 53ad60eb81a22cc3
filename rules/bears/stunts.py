"""Trying anything in a fight, and shouting advice from the floor."""

from dataclasses import replace
from fractions import Fraction

from rules.bears.actions import Aim, Heckle, Stunt
from rules.bears.combat import foe_of, within_reach
from rules.bears.encounter import check_nothing_pending, current, take_turn
from rules.bears.game import Attempt, Game, Outcome, event
from rules.bears.rolls import check_stat, roll
from rules.bears.secrets import seen_by
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.dice.sources import FACES, Dice
from rules.refusal import Refusal

STATS = dict.fromkeys(Aim, tuple(Stat)) | {Aim.TALK_DOWN: (Stat.CHARM,), Aim.FLEE: (Stat.SPEED,)}
GIVES_UP_AT = 4  # points left
GOOD_HECKLE = 3  # or under
HECKLE_CHANCE = Fraction(GOOD_HECKLE, len(FACES))


def stunt(game: Game, action: Stunt, dice: Dice) -> Outcome:
    game, agent = take_turn(game, action.by)
    if agent.side is not Side.AGENTS:
        raise Refusal("not_an_agent", "Only agents try stunts. For a bear, the GM improvises.")
    target = _target(game, agent, action)
    if action.claim.stat not in STATS[action.aim]:
        check_stat(action.claim, STATS[action.aim][0])
    game, rolled = roll(game, agent.id, action.claim, dice)
    events = [event("stunt", agent, target, aim=action.aim.value, words=action.words, **rolled.working)]
    game = replace(game, attempt=Attempt(agent.id, rolled.success, True, action.target or ""))
    match action.aim if rolled.success else None, target:
        case Aim.HELP, Character(id=id):
            game = game.readied(id, edge=rolled.face, helped=True, heckled=0)
        case Aim.DISTRACT, Character(id=id):
            game = game.readied(id, skips=1)
        case Aim.TALK_DOWN, Character() as foe:
            game = game.having(replace(foe, stats=dict.fromkeys(foe.stats, 0)))
            events.append(event("out", foe, gave_up=True))
        case Aim.FLEE, _:
            game = game.readied(agent.id, fled=True)
    return game, events


def targets_of(game: Game, agent: Character, aim: Aim) -> list[Character] | None:
    """None for an aim that has no target."""
    if aim in (Aim.FLEE, Aim.OTHER):
        return None
    if aim is Aim.HELP:
        return [one for one in game.standing(Side.AGENTS) if one.id != agent.id]
    foes = (one for one in game.standing(Side.BEARS) if not one.hidden)
    return [one for one in foes if (_can_be_distracted if aim is Aim.DISTRACT else _would_give_up)(one)]


def heckle(game: Game, action: Heckle, dice: Dice) -> Outcome:
    heckler, encounter = game[action.by], current(game)
    if not game.rules.heckling:
        raise Refusal("no_heckling", "Heckling is a house rule, and it is off.")
    if heckler.side is not Side.AGENTS or not heckler.out:
        raise Refusal("not_out", "Only an agent who is out can heckle.")
    check_nothing_pending(game)
    if heckler.id in encounter.heckled:
        raise Refusal("heckled", "%(name)s has already heckled in this round.", name=heckler.name)
    friend, die = _friend(game, heckler, action.target), dice.roll()
    game = replace(game, encounter=replace(encounter, heckled=encounter.heckled | {heckler.id}))
    game = game.readied(heckler.id, moves=heckler.now.moves + 1)
    if die <= GOOD_HECKLE:
        game = game.readied(friend.id, heckled=friend.now.heckled + 1)
    return game, [event("heckled", heckler, friend, die=die, success=die <= GOOD_HECKLE)]


def may_heckle(game: Game, character: Character) -> bool:
    is_floored = character.out and character.side is Side.AGENTS
    return bool(
        game.rules.heckling and is_floored and game.encounter and character.id not in game.encounter.heckled
    )


def _target(game: Game, agent: Character, action: Stunt) -> Character | None:
    if targets_of(game, agent, action.aim) is None:
        if action.target is not None:
            raise Refusal("no_target", "That kind of stunt has no target.")
        return None
    if action.target is None:
        raise Refusal("needs_target", "That kind of stunt needs a target.")
    if action.aim is Aim.HELP:
        return _friend(game, agent, action.target)
    foe = foe_of(agent, game, action.target)
    if action.aim is Aim.DISTRACT and not _can_be_distracted(foe):
        raise Refusal("wary", "%(name)s can't be distracted again until it has had a turn.", name=foe.name)
    if action.aim is Aim.TALK_DOWN and not _would_give_up(foe):
        raise Refusal(
            "too_strong",
            "%(name)s won't listen yet. A foe can be talked down when it shows %(most)s points or fewer.",
            name=foe.name,
            most=GIVES_UP_AT,
        )
    return foe


def _friend(game: Game, agent: Character, id: str) -> Character:
    friend = seen_by(agent, game, id)
    if friend.side is not Side.AGENTS or friend.id == agent.id:
        raise Refusal("not_a_friend", "That has to be another agent.")
    return within_reach(friend)


def _can_be_distracted(foe: Character) -> bool:
    return not (foe.now.skips or foe.now.wary)


def _would_give_up(foe: Character) -> bool:
    """Never in disguise, or the offer would tell its points."""
    return foe.left <= GIVES_UP_AT and not foe.masked
