"""Rounds and turns: when an encounter starts, whose go it is, and when it is over."""

from dataclasses import replace

from rules.bears.actions import End, Pass, Start
from rules.bears.game import Blow, Encounter, Game, Outcome, Share, event
from rules.bears.sheet import Character, Side
from rules.events import Event
from rules.refusal import Refusal


def start(game: Game, action: Start) -> Outcome:
    if game.encounter:
        raise Refusal("in_encounter", "An encounter is already under way.")
    check_nothing_pending(game)
    if not game.standing(Side.AGENTS):
        raise Refusal("no_agents", "An encounter needs an agent who is still standing.")
    if not game.standing(Side.BEARS):
        raise Refusal("no_bears", "An encounter needs a bear who is still standing.")
    first = Side.BEARS if action.ambush else Side.AGENTS
    cast = tuple(replace(one, now=replace(one.now, may_heal=False)) for one in game.cast)
    game = replace(game, cast=cast, encounter=Encounter(first, first), encounters=game.encounters + 1)
    return game, [Event("bears.started", {"ambush": action.ambush}), Event("bears.round", {"round": 1})]


def end(game: Game, action: End) -> Outcome:
    current(game)
    if isinstance(game.pending, Share):
        check_nothing_pending(game)
    return _finish(game, winner=None)


def pass_turn(game: Game, action: Pass) -> Outcome:
    game, character = take_turn(game, action.by)
    return game.readied(character.id, moves=character.now.moves + 1), [event("passed", character)]


def take_turn(game: Game, by: str) -> tuple[Game, Character]:
    """Use up a character's go in this round."""
    character = able(game, by)
    encounter = current(game)
    if character.side is not encounter.side:
        if encounter.side is Side.BEARS:
            raise Refusal("not_your_turn", "It is the bears' turn.")
        raise Refusal("not_your_turn", "It is the agents' turn.")
    if by in encounter.acted:
        raise Refusal("acted", "%(name)s has already acted in this round.", name=character.name)
    return replace(game, encounter=replace(encounter, acted=encounter.acted | {by})), character


def able(game: Game, by: str) -> Character:
    """The character, if they are in a state to do something new."""
    character = game[by]
    character.check_standing()
    check_nothing_pending(game)
    return character


def current(game: Game) -> Encounter:
    if game.encounter is None:
        raise Refusal("no_encounter", "No encounter is under way.")
    return game.encounter


def check_nothing_pending(game: Game) -> None:
    if game.pending is None:
        return
    waited_for = game[game.pending.who]
    if waited_for.hidden:
        raise Refusal("pending", "The GM has something to settle first.")
    if isinstance(game.pending, Blow):
        raise Refusal("pending", "%(name)s has to dodge first.", name=waited_for.name)
    if game.pending.healing:
        raise Refusal("pending", "%(name)s has to spread the healing first.", name=waited_for.name)
    raise Refusal("pending", "%(name)s has to spread the damage first.", name=waited_for.name)


def move_on(game: Game) -> Outcome:
    """End the encounter, or hand it to the other side, if it has come to that."""
    encounter = game.encounter
    if encounter is None or game.pending:
        return game, []
    for side in (Side.BEARS, Side.AGENTS):
        if not game.standing(side):
            return _finish(game, winner=side.other)
    if game.yet_to_act():
        return game, []
    side = encounter.side.other
    number = encounter.round + (side is encounter.first)
    events = [Event("bears.round", {"round": number})] if number != encounter.round else []
    return replace(game, encounter=Encounter(encounter.first, side, number)), events


def victors(game: Game) -> Side | None:
    """The side left standing, for as long as those whom it beat are all still lying there."""
    if game.encounter or not game.encounters:
        return None
    beaten = (side for side in Side if game.side(side) and not game.standing(side))
    return next((side.other for side in beaten), None)


def _finish(game: Game, winner: Side | None) -> Outcome:
    cast = tuple(replace(one, now=replace(one.now, edge=0, may_heal=True)) for one in game.cast)
    ended = Event("bears.ended", {"winner": winner and winner.value})
    return replace(game, cast=cast, encounter=None, pending=None), [ended]
