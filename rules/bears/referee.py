"""Plays one action: `act(game, action, dice)` gives the next game and its events, or raises a `Refusal`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.bears import actions, belongings, combat, encounter, rulings, secrets, trials, wounds
from rules.bears.game import Blow, Game, Outcome
from rules.dice.sources import Dice

_ROLLS: dict[type, Callable[[Game, Any, Dice], Outcome]] = {
    actions.Attack: combat.attack,
    actions.Dodge: combat.dodge,
    actions.Watch: combat.watch,
    actions.Boost: combat.boost,
    actions.Heal: wounds.heal,
    actions.Try: trials.attempt,
    actions.Search: trials.search,
}
_DEEDS: dict[type, Callable[[Game, Any], Outcome]] = {
    actions.Decline: trials.decline,
    actions.Spread: wounds.spread,
    actions.Pass: encounter.pass_turn,
    actions.HandOver: belongings.hand_over,
    actions.Drop: belongings.drop,
    actions.Start: encounter.start,
    actions.End: encounter.end,
    actions.Enter: rulings.enter,
    actions.Leave: rulings.leave,
    actions.TakeOver: rulings.take_over,
    actions.Hide: secrets.hide,
    actions.Reveal: secrets.reveal,
    actions.CallFor: trials.call_for,
    actions.CallOff: trials.call_off,
    actions.Give: belongings.give,
    actions.Rule: rulings.rule,
    actions.Correct: rulings.correct,
    actions.Restore: rulings.restore,
    actions.Rest: rulings.rest,
    actions.NewMission: rulings.new_mission,
}


def act(game: Game, action: actions.Action, dice: Dice) -> Outcome:
    if type(action) in _ROLLS:
        game, events = _ROLLS[type(action)](game, action, dice)
    else:
        game, events = _DEEDS[type(action)](game, action)
    game, following = settle(game)
    return game, events + following


def settle(game: Game) -> Outcome:
    """Stop waiting for those who can no longer answer, and move the encounter on.

    Follows every action, and any change made to a sheet from outside the game.
    """
    if game.pending and not _can_be_answered(game):
        game = replace(game, pending=None)
    if game.calls:
        standing = {one.id for one in game.cast if not one.out}
        calls = (
            replace(call, waiting=tuple(id for id in call.waiting if id in standing)) for call in game.calls
        )
        game = replace(game, calls=tuple(call for call in calls if call.waiting))
    return encounter.move_on(game)


def _can_be_answered(game: Game) -> bool:
    pending = game.pending
    character = pending and game.find(pending.who)
    if not pending or not character:
        return False
    if isinstance(pending, Blow):
        return not character.out and game.find(pending.attacker) is not None
    return wounds.due(character, pending) > 0
