"""The GM's say over who is at the table, and over what their sheets hold."""

from dataclasses import asdict, replace

from rules import limits
from rules.bears.actions import Correct, Enter, Leave, NewMission, Rest, Restore, Rule, TakeOver
from rules.bears.belongings import fallen
from rules.bears.game import Game, Outcome, event
from rules.bears.sheet import Readiness, Side
from rules.bears.wounds import falls_and_rises
from rules.events import Event
from rules.refusal import Refusal


def enter(game: Game, action: Enter) -> Outcome:
    character = action.character
    if game.find(character.id):
        raise Refusal("already_here", "%(name)s is already at the table.", name=character.name)
    if len(game.cast) >= limits.CAST_SIZE:
        raise Refusal("table_full", "A table holds %(most)s characters at most.", most=limits.CAST_SIZE)
    result = None if character.side is Side.BEARS and not character.hidden else game.result
    return replace(game, cast=(*game.cast, character), result=result), [event("entered", character)]


def leave(game: Game, action: Leave) -> Outcome:
    character = game[action.who]
    fleeing = game.encounter and character.side is Side.BEARS and not character.out
    cast = tuple(one for one in game.cast if one.id != character.id)
    dropped = character.items if character in fallen(game) else ()
    return replace(game, cast=cast, lying=game.lying + dropped), [
        event("fled" if fleeing else "left", character)
    ]


def take_over(game: Game, action: TakeOver) -> Outcome:
    """A player has one turn in a round, whichever agent they take it with."""
    if game.encounter and action.former in game.encounter.acted:
        acted = game.encounter.acted | {action.character.id}
        game = replace(game, encounter=replace(game.encounter, acted=acted))
    game, left = leave(game, Leave(action.former)) if game.find(action.former) else (game, [])
    game, entered = (game, []) if game.find(action.character.id) else enter(game, Enter(action.character))
    return game, entered + left


def rule(game: Game, action: Rule) -> Outcome:
    character = game[action.who]
    return game.readied(character.id, ruling=action.ruling), [
        event("ruled", character, **asdict(action.ruling))
    ]


def correct(game: Game, action: Correct) -> Outcome:
    character = game[action.who]
    for stat, value in action.stats.items():
        character.check_has(stat)
        if not 0 <= value <= character.full[stat]:
            raise Refusal(
                "bad_stats",
                "%(stat)s of %(name)s goes from 0 to its starting value, %(most)s.",
                name=character.name,
                stat=stat.term,
                most=character.full[stat],
            )
    changed = replace(character, stats={**character.stats, **action.stats})
    changes = [
        [stat.value, old, changed.stats[stat]]
        for stat, old in character.stats.items()
        if changed.stats[stat] != old
    ]
    if not changes:
        raise Refusal("no_change", "The sheet of %(name)s already says that.", name=character.name)
    return game.having(changed), [
        event("corrected", character, changes=changes),
        *falls_and_rises(character, changed),
    ]


def restore(game: Game, action: Restore) -> Outcome:
    character = game[action.who]
    if not character.hurt:
        raise Refusal("unhurt", "%(name)s isn't hurt.", name=character.name)
    return game.having(replace(character, stats=character.full)), [event("restored", character)]


def rest(game: Game, action: Rest) -> Outcome:
    if game.encounter:
        raise Refusal("in_encounter", "A rest has to wait until the encounter is over.")
    hurt = [agent for agent in game.side(Side.AGENTS) if agent.hurt]
    if not hurt:
        raise Refusal("unhurt", "No agent is hurt.")
    for agent in hurt:
        game = game.having(replace(agent, stats=agent.full))
    return replace(game, result=None), [Event("bears.rested")]


def new_mission(game: Game, action: NewMission) -> Outcome:
    cast = tuple(replace(one, stats=one.full, now=Readiness(moves=one.now.moves + 1)) for one in game.cast)
    fresh = Game(cast, game.rules, encounters=game.encounters, lying=game.lying, script=game.script)
    if action.forget:
        return fresh, []
    return replace(fresh, story=replace(game.story, due=())), [Event("bears.new_mission")]
