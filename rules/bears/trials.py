"""Tests that are not combat: a player's own, a search, an objective, and those that the GM calls for."""

from dataclasses import replace

from rules.bears.actions import AskToSearch, CallFor, CallOff, Decline, DenySearch, Give, Search, Try
from rules.bears.belongings import carrying, give
from rules.bears.encounter import able, take_turn
from rules.bears.game import Attempt, Call, Game, Outcome, event
from rules.bears.gear import Item
from rules.bears.rolls import base_of, check_stat, odds_of, roll
from rules.bears.sheet import Character, Side, Wish
from rules.bears.triggers import open_objectives, tested
from rules.dice.sources import Dice
from rules.events import Event
from rules.refusal import Refusal


def attempt(game: Game, action: Try, dice: Dice) -> Outcome:
    if action.call is None:
        return _test(game, action, dice, reason=action.reason)
    character = able(game, action.by)
    objectives = open_objectives(game) if character.side is Side.AGENTS else []
    if call := next((one.test for one in objectives if one.test.id == action.call), None):
        game, _ = take_turn(game, action.by)
    else:
        call = _awaiting(game, action.call, character)
    check_stat(action.claim, call.stat)
    return _test(_answered(game, call, action.by), action, dice, call, call.prize, call.reason)


def search(game: Game, action: Search, dice: Dice) -> Outcome:
    return _test(game.readied(action.by, wish=None), action, dice, prize=action.prize)


def ask_to_search(game: Game, action: AskToSearch) -> Outcome:
    """Refused for any reason that the search itself would be. It replaces an earlier request."""
    character = able(game, action.by)
    _check_possible(game, character, None, action.prize)
    odds_of(game.rules, character, action.claim, prize=action.prize)
    game = game.readied(character.id, wish=Wish(action.claim, action.prize), moves=character.now.moves + 1)
    return game, [event("asked", character, sought=action.prize.name, fancy=action.prize.fancy)]


def wish_of(character: Character) -> Wish:
    if character.now.wish is None:
        raise Refusal("no_wish", "%(name)s isn't asking to search for anything.", name=character.name)
    return character.now.wish


def deny_search(game: Game, action: DenySearch) -> Outcome:
    character = game[action.who]
    wish_of(character)
    return game.readied(character.id, wish=None), [event("denied", character)]


def decline(game: Game, action: Decline) -> Outcome:
    character = able(game, action.by)
    call = _awaiting(game, action.call, character)
    return _answered(game, call, character.id), [event("declined", character, stat=call.stat.value)]


def call_for(game: Game, action: CallFor) -> Outcome:
    call = replace(action.call, waiting=tuple(dict.fromkeys(action.call.waiting)))
    if any(one.id == call.id for one in game.calls):
        raise Refusal("already_called", "That test has already been called for.")
    asked = [game[id] for id in call.waiting]
    if not asked:
        raise Refusal("nobody", "Choose who has to make the test.")
    for character in asked:
        character.check_standing()
        base_of(character, call.stat, call.target)
        if call.prize:
            carrying(character, call.prize)
    args = {"stat": call.stat.value, "reason": call.reason, "modifier": call.modifier, "needs": call.needs}
    groups = {secret: [one.name for one in asked if one.hidden == secret] for secret in (False, True)}
    events = [
        Event("bears.called", args | {"names": names}, secret) for secret, names in groups.items() if names
    ]
    return replace(game, calls=(*game.calls, call)), events


def call_off(game: Game, action: CallOff) -> Outcome:
    call = game.call(action.call)
    secret = all(game[id].hidden for id in call.waiting)
    return _without(game, call), [Event("bears.called_off", {"stat": call.stat.value}, secret)]


def _test(
    game: Game,
    action: Try | Search,
    dice: Dice,
    call: Call | None = None,
    prize: Item | None = None,
    reason: str = "",
) -> Outcome:
    character = able(game, action.by)
    _check_possible(game, character, call, prize)
    game, rolled = roll(game, character.id, action.claim, dice, call, prize)
    # What the GM has hidden for the finding stays unsaid unless it is found.
    sought = prize.name if prize and call is None else ""
    events = [event("tested", character, reason=reason, sought=sought, **rolled.working)]
    if prize and rolled.success:
        game, found = give(_without(game, call), Give(character.id, prize))
        events += found
    attempt = Attempt(
        character.id, rolled.success, bool(game.encounter), planned=call.planned if call else ""
    )
    game = replace(game, attempt=attempt)
    if call and call.planned:
        game = tested(game, call.planned, character.id, rolled.success)
    return game, events


def _check_possible(game: Game, character: Character, call: Call | None, prize: Item | None) -> None:
    if game.encounter and call is None:
        raise Refusal("in_encounter", "During an encounter, only the GM can call for a test.")
    if prize:
        carrying(character, prize)


def _awaiting(game: Game, id: str, character: Character) -> Call:
    call = game.call(id)
    if character.id not in call.waiting:
        raise Refusal("no_call", "That test is no longer called for.")
    return call


def _answered(game: Game, call: Call, by: str) -> Game:
    left = replace(call, waiting=tuple(id for id in call.waiting if id != by))
    return replace(game, calls=tuple(left if one.id == call.id else one for one in game.calls))


def _without(game: Game, call: Call | None) -> Game:
    return replace(game, calls=tuple(one for one in game.calls if call is None or one.id != call.id))
