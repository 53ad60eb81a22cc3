"""Rounds and turns: when an encounter starts, whose go it is, and when it is over."""

from dataclasses import replace

from rules.bears.actions import End, Pass, Start
from rules.bears.effects import When
from rules.bears.game import Blow, Encounter, Game, Outcome, Result, Share, event
from rules.bears.sheet import Character, Lasts, Side
from rules.bears.triggers import after_the_fight, before_the_fight, noticed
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
    cast = tuple(replace(one, now=replace(one.now, may_heal=False, wish=None)) for one in game.cast)
    encounter = Encounter(first, first, planned=action.planned, objective_shown=action.objective_shown)
    game = replace(
        game, cast=cast, encounter=encounter, encounters=game.encounters + 1, result=None, attempt=None
    )
    game = before_the_fight(game, action.planned)
    return game, [Event("bears.started", {"ambush": action.ambush}), Event("bears.round", {"round": 1})]


def end(game: Game, action: End) -> Outcome:
    current(game)
    if isinstance(game.pending, Share):
        check_nothing_pending(game)
    return finish(game, action.result)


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
    game = replace(game, encounter=replace(encounter, acted=encounter.acted | {by}))
    if game.attempt and character.kind is None:  # bears who play themselves leave the GM time to add to it
        game = replace(game, attempt=None)
    return game.readied(by, wary=False) if character.now.wary else game, character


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
    """One step that needs nobody: the end of the encounter, a lost turn, or the other side's go."""
    encounter = game.encounter
    if encounter is None:
        return game, []
    for side, result in ((Side.BEARS, Result.WON), (Side.AGENTS, Result.LOST)):
        if not game.standing(side):
            return finish(game, result)
    to_act = game.yet_to_act()
    if dazed := next((one for one in to_act if one.now.skips), None):
        game = replace(game, encounter=replace(encounter, acted=encounter.acted | {dazed.id}))
        return game.readied(dazed.id, skips=dazed.now.skips - 1, wary=True), [event("skipped", dazed)]
    if to_act:
        return game, []
    if encounter.side is encounter.first:
        return replace(game, encounter=replace(encounter, side=encounter.first.other)), []
    number, nobody = encounter.round + 1, frozenset[str]()
    encounter = replace(encounter, side=encounter.first, round=number, acted=nobody, heckled=nobody)
    return replace(game, encounter=encounter), [Event("bears.round", {"round": number})]


def finish(game: Game, result: Result | None) -> Outcome:
    planned, winner = current(game).planned, result and result.winner
    game = replace(game, cast=tuple(map(_at_ease, game.cast)), encounter=None, pending=None, result=result)
    game = after_the_fight(game, planned)
    if winner:
        game = noticed(game, When.WON if winner is Side.AGENTS else When.LOST, planned)
    args = {"winner": winner and winner.value} | ({"truce": True} if result is Result.TRUCE else {})
    return game, [Event("bears.ended", args)]


def _at_ease(character: Character) -> Character:
    """Without all that lapses when a fight ends, and with an attempt at healing."""
    now = replace(character.now, edge=0, helped=False, heckled=0, skips=0, wary=False, fled=False, grudge="")
    lasting = tuple(one for one in now.modifiers if one.lasts is not Lasts.FIGHT)
    return replace(
        character, now=replace(now, modifiers=lasting, may_heal=character.side is not Side.NEITHER)
    )
