"""Plays one action: `act(game, action, dice)` gives the next game and its events, or raises a `Refusal`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.bears import (
    actions,
    belongings,
    combat,
    consequences,
    encounter,
    rulings,
    secrets,
    stunts,
    trials,
    triggers,
    wounds,
)
from rules.bears.game import Blow, Game, Outcome
from rules.dice.sources import Dice

_ROLLS: dict[type, Callable[[Game, Any, Dice], Outcome]] = {
    actions.Attack: combat.attack,
    actions.Stunt: stunts.stunt,
    actions.Heckle: stunts.heckle,
    actions.Dodge: combat.dodge,
    actions.Watch: combat.watch,
    actions.Boost: combat.boost,
    actions.Heal: wounds.heal,
    actions.Try: trials.attempt,
    actions.Search: trials.search,
    actions.Apply: consequences.apply,
    actions.Fire: consequences.fire,
}
_DEEDS: dict[type, Callable[[Game, Any], Outcome]] = {
    actions.Decline: trials.decline,
    actions.Spread: wounds.spread,
    actions.Pass: encounter.pass_turn,
    actions.HandOver: belongings.hand_over,
    actions.Drop: belongings.drop,
    actions.PickUp: belongings.pick_up,
    actions.AskToSearch: trials.ask_to_search,
    actions.DenySearch: trials.deny_search,
    actions.OpenScene: triggers.open_scene,
    actions.Cue: triggers.cue,
    actions.ShowObjective: triggers.show_objective,
    actions.Dismiss: triggers.dismiss,
    actions.Unmark: consequences.unmark,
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
    while game.queued or game.pending:
        if game.pending and _can_be_answered(game):
            break
        game = replace(game, pending=next(iter(game.queued), None), queued=game.queued[1:])
    if game.calls:
        standing = {one.id for one in game.cast if one.active}
        calls = (
            replace(call, waiting=tuple(id for id in call.waiting if id in standing)) for call in game.calls
        )
        game = replace(game, calls=tuple(call for call in calls if call.waiting))
    events = []
    while not game.pending:
        game = triggers.brought_up_to_date(game)
        if game.story.due:  # an effect may yet change how the fight goes on
            break
        before, (game, more) = game, encounter.move_on(game)
        events += more
        if game is before:
            break
    return game, events


def _can_be_answered(game: Game) -> bool:
    pending = game.pending
    character = pending and game.find(pending.who)
    if not pending or not character:
        return False
    if isinstance(pending, Blow):
        return character.active and game.find(pending.attacker) is not None
    return wounds.due(character, pending) > 0
