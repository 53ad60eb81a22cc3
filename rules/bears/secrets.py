"""Hidden bears and disguises, and the game as it looks to those who don't know."""

from collections.abc import Iterable
from dataclasses import replace

from rules import limits
from rules.bears.actions import Hide, Reveal
from rules.bears.effects import ALWAYS, Effect, Story, What
from rules.bears.game import Blow, Game, Outcome, Script, event
from rules.bears.kinds import PERSON
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.bears.triggers import open_choices, open_objectives
from rules.refusal import Refusal


def hide(game: Game, action: Hide) -> Outcome:
    bear = game[action.who]
    if bear.side is not Side.BEARS or bear.out or bear.hidden:
        raise Refusal("cannot_hide", "Only a bear that is standing, and in sight, can hide.")
    pending = game.pending
    if pending and (pending.who == bear.id or (isinstance(pending, Blow) and pending.attacker == bear.id)):
        raise Refusal("pending", "%(name)s can hide once this roll is settled.", name=bear.name)
    return game.having(replace(bear, hidden=True)), [event("hid", bear)]


def reveal(game: Game, action: Reveal) -> Outcome:
    bear = game[action.who]
    if not bear.hidden:
        raise Refusal("not_hidden", "%(name)s isn't hidden.", name=bear.name)
    return revealed(game, [bear])


def revealed(game: Game, characters: Iterable[Character]) -> Outcome:
    found = [replace(game[one.id], hidden=False) for one in characters if one.hidden]
    for bear in found:
        game = game.having(bear)
    return game, [event("revealed", bear) for bear in found]


def unmasked(game: Game, character: Character) -> Outcome:
    if not character.disguised:
        return game, []
    true = replace(character, name=character.true_name, disguised=False, true_name="")
    return game.having(true), [event("unmasked", true, was=character.name)]


def seen_by(character: Character, game: Game, id: str) -> Character:
    """Look up a target. To an agent, a hidden bear is refused exactly as one that doesn't exist."""
    target = game[id]
    return game[""] if target.hidden and character.side is not Side.BEARS else target


def without_secrets(game: Game) -> Game:
    """The game with no trace of anything secret. Everything shown to players is made from this."""
    game = replace(game, attempt=None, story=_open_story(game), script=_open_script(game))
    if game.encounter:
        game = replace(game, encounter=replace(game.encounter, planned="", objective_shown=True))
    if not any(one.hidden or one.masked for one in game.cast):
        return game
    hidden = {one.id for one in game.cast if one.hidden}
    calls = (
        replace(call, waiting=tuple(id for id in call.waiting if id not in hidden)) for call in game.calls
    )
    return replace(
        game,
        cast=tuple(_name_and_face(one) if one.masked else one for one in game.cast if not one.hidden),
        encounter=game.encounter and replace(game.encounter, acted=game.encounter.acted - hidden),
        pending=None if game.pending and game.pending.who in hidden else game.pending,
        queued=tuple(share for share in game.queued if share.who not in hidden),
        calls=tuple(call for call in calls if call.waiting),
    )


def _name_and_face(character: Character) -> Character:
    """The stats stand in for the true ones: nobody looks weak, and no page shows them."""
    full = {Stat.POWER: limits.STAT_POINTS}
    return Character(
        character.id,
        character.name,
        full,
        {Stat.POWER: 0} if character.out else full,
        PERSON,
        now=character.now,
        allegiance=character.side,
        disguised=character.side is not Side.NEITHER,
    )


def _open_story(game: Game) -> Story:
    story = game.story
    shown = {one.id for one in game.script.counters if one.at_hand and not one.secret}
    return Story(
        counts={id: count for id, count in story.counts.items() if id in shown},
        waiting=tuple(replace(one, target="") for one in story.waiting if not one.secret),
        told=story.told,
    )


def _open_script(game: Game) -> Script:
    blank = Effect(What.TELL)
    return Script(
        tuple(replace(one, effect=blank, condition=ALWAYS) for one in open_choices(game)),
        tuple(one for one in game.script.counters if one.at_hand and not one.secret),
        tuple(replace(one, fight="", condition=ALWAYS) for one in open_objectives(game)),
    )
