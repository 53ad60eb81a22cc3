"""The slow part of a forecast: whatever effects do is played by the referee, on a whole `Game`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rules.bears import tactics
from rules.bears.forecast.questions import Opposition, Wings
from rules.bears.game import Game, Share
from rules.bears.referee import act, settle
from rules.bears.sheet import Character, Side
from rules.bears.triggers import muster, next_steps, walkover
from rules.dice.sources import Dice

Spreader = Callable[[Game], Game]  # a quicker way to spread all that is pending and queued


def steps_from(game: Game, wings: Wings, dice: Dice, spread: Spreader | None = None) -> Iterator[Game]:
    """The game once settled, and after each answer and effect, until only turns are left to take."""
    game = settle(game)[0]
    while True:
        yield game
        if spread and isinstance(game.pending, Share):
            game = settle(spread(game))[0]
        elif game.pending:
            game = act(game, tactics.answer(game, game.pending), dice)[0]
        elif game.story.due:
            for step in next_steps(game, partial(coming_on, game, wings)):
                game = act(game, step, dice)[0]
        else:
            return


def led_up_to(game: Game, opposition: Opposition) -> Game:
    """The last fight's foes have gone, and what the story has set off since is due."""
    cast = tuple(one for one in game.cast if one.side is not Side.BEARS)
    game = replace(game, cast=cast, script=opposition.script, result=None)
    return game.in_story(due=game.story.due + opposition.before) if opposition.before else game


def begun(game: Game, opposition: Opposition, dice: Dice) -> Game:
    """With no encounter if the fight is skipped, no foe comes, or no agent is standing."""
    if opposition.id in game.story.skipped:
        return game
    game, coming, start = muster(game, opposition.planned)
    friends = {one.id for one in game.side(Side.AGENTS)}
    coming = [one for one in coming if one.id not in friends]
    ids = {one.id for one in coming}
    others = (one for one in game.cast if one.id not in ids and one.side is not Side.BEARS)
    game = replace(game, cast=(*others, *coming))
    if not game.standing(Side.BEARS):
        return walkover(game, opposition.id)[0]
    return act(game, start, dice)[0] if game.standing(Side.AGENTS) else game


def coming_on(game: Game, wings: Wings, target: str) -> list[Character]:
    """As at the table, one of a row comes with a new id, unless they are here and standing."""
    here = {one.part for one in game.cast if not one.out} if "/" in target else set()
    return [
        replace(one, id=f"{one.part}#{len(game.story.fired)}.{len(game.story.due)}") if one.part else one
        for one in wings.get(target, ())
        if one.part not in here - {""}
    ]
