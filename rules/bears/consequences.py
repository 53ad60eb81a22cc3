"""What each effect does. One that can do nothing does nothing: a refusal would stop the game for good."""

from collections.abc import Callable
from dataclasses import replace

from rules import limits
from rules.bears.actions import Apply, Fire, Give, Leave, Unmark
from rules.bears.belongings import about_a_pocket, give, has_room, without
from rules.bears.effects import AGENTS, FOES, ON_CHARACTERS, ROLLER, Effect, What, When
from rules.bears.encounter import finish
from rules.bears.game import Game, Outcome, Result, Share, event
from rules.bears.gear import item_called
from rules.bears.rulings import leave
from rules.bears.secrets import revealed, unmasked
from rules.bears.sheet import Character, Modifier, Side
from rules.bears.triggers import after_the_fight, must_wait, named_by, noticed
from rules.dice.sources import Dice
from rules.events import Event
from rules.refusal import Refusal

UP_TO = 4  # the points with which an agent is got up
PASSAGES_KEPT = 5
SIDES = {What.JOIN_AGENTS: Side.AGENTS, What.JOIN_BEARS: Side.BEARS, What.STAND_ASIDE: Side.NEITHER}
_ON_THE_FALLEN_TOO = (What.GET_UP, What.REST, What.GAIN_ITEM, What.LOSE_ITEM, What.MARK, What.UNMASK)


def fire(game: Game, action: Fire, dice: Dice) -> Outcome:
    if game.pending or not game.story.due:
        raise Refusal("nothing_due", "No effect is due.")
    effect, game = game.story.due[0].effect, game.in_story(due=game.story.due[1:])
    if not must_wait(game, effect):
        return _play(game, effect, dice)
    args = {"what": effect.what.value, "amount": effect.amount, "words": effect.words}
    return game.in_story(waiting=(*game.story.waiting, effect)), [Event("bears.earned", args, effect.secret)]


def apply(game: Game, action: Apply, dice: Dice) -> Outcome:
    """Unlike a trigger, the GM is told if it would do nothing."""
    effect = action.effect
    if effect.what in ON_CHARACTERS and effect.target not in (AGENTS, FOES):
        character = game[effect.target]
        if effect.what in SIDES and not (character.kind and character.full):
            raise Refusal("no_stats", "Only somebody whom the GM runs, and who has stats, can take sides.")
    if effect.what is What.GET_UP and game.encounter:
        raise Refusal("in_encounter", "Getting up has to wait until the encounter is over.")
    after, events = _play(game, effect, dice)
    if not events:
        raise Refusal("no_change", "That would change nothing.")
    return after, events


def unmark(game: Game, action: Unmark) -> Outcome:
    character = game[action.who]
    if action.label:
        after = game.readied(
            character.id, labels=tuple(one for one in character.now.labels if one != action.label)
        )
    else:
        after = game.readied(character.id, modifiers=(), skips=0, fled=False)
    if after == game:
        raise Refusal("no_change", "That would change nothing.")
    return after, [event("unmarked", character, words=action.label)]


def needs_getting_up(character: Character) -> int:
    """The points that it would restore."""
    return max(0, min(UP_TO, sum(character.full.values())) - character.left)


def _play(game: Game, effect: Effect, dice: Dice) -> Outcome:
    if effect.what not in ON_CHARACTERS:
        return _ON_THE_GAME.get(effect.what, _left_to_the_caller)(game, effect)
    if effect.target == ROLLER:
        agents = game.standing(Side.AGENTS)
        found = [agents[dice.roll(len(agents)) - 1]] if len(agents) > 1 else agents
    else:
        found = named_by(game, effect.target, effect.what in _ON_THE_FALLEN_TOO)
    events: list[Event] = []
    for one in found if effect.what in _ON_ONE else ():
        game, more = _ON_ONE[effect.what](game, one, effect, dice)
        events += more
    if events and (effect.what, effect.target) == (What.REST, AGENTS):
        return game, [Event("bears.rested")]
    return game, events


# On one character.


def _modifier(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    modifiers = (*who.now.modifiers, Modifier(effect.amount, effect.lasts, effect.words))[-limits.MARKS :]
    told = event("modified", who, amount=effect.amount, lasts=effect.lasts.value, words=effect.words)
    return game.readied(who.id, modifiers=modifiers), [told]


def _damage(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    if who.now.fled or not who.full:
        return game, []
    points = effect.amount or dice.roll()
    told = event(
        "harmed", who, points=points, words=effect.words, **({} if effect.amount else {"die": points})
    )
    return replace(game, queued=(*game.queued, Share(who.id, points))), [told]


def _get_up(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    is_being_seen_to = any(one and one.who == who.id for one in (game.pending, *game.queued))
    if is_being_seen_to or not (points := needs_getting_up(who)):
        return game, []
    return replace(game, queued=(*game.queued, Share(who.id, points, healing=True))), [event("got_up", who)]


def _rest(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    return game.having(replace(who, stats=who.full)), [event("refreshed", who)] if who.hurt else []


def _gain_item(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    item = effect.item or item_called(effect.words)
    if has_room(who):
        return give(game, Give(who.id, item))
    return replace(game, lying=(*game.lying, item)), [event("dropped", who, item=item.name)]


def _lose_item(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    """The one that it names, or else the latest that they came by."""
    held = [item for item in who.items if effect.words.casefold() in ("", item.name.casefold())]
    if not held:
        return game, []
    item = held[-1]
    told = about_a_pocket("lost_item", who, item, use=item.use.value)
    return game.having(without(who, item)), [told]


def _mark(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    if effect.words in ("", *who.now.labels):
        return game, []
    labels = (*who.now.labels, effect.words)[-limits.MARKS :]
    return game.readied(who.id, labels=labels), [event("marked", who, words=effect.words)]


def _lose_turn(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    return game.readied(who.id, skips=who.now.skips + 1), [event("distracted", who)]


def _flee(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    if who.side is not Side.AGENTS:
        return leave(game, Leave(who.id))
    if game.encounter is None or who.now.fled:
        return game, []
    return game.readied(who.id, fled=True), [event("fled", who)]


def _change_sides(game: Game, who: Character, effect: Effect, dice: Dice) -> Outcome:
    side = SIDES[effect.what]
    if who.side is side or not (who.kind and who.full):
        return game, []
    game, events = revealed(game, [] if side is Side.BEARS else [who])
    turned = replace(game[who.id], allegiance=side, now=replace(who.now, grudge="", fled=False))
    return game.having(turned), [*events, event("changed_sides", turned)]


_ON_ONE: dict[What, Callable[[Game, Character, Effect, Dice], Outcome]] = {
    What.MODIFIER: _modifier,
    What.DAMAGE: _damage,
    What.GET_UP: _get_up,
    What.REST: _rest,
    What.GAIN_ITEM: _gain_item,
    What.LOSE_ITEM: _lose_item,
    What.MARK: _mark,
    What.LOSE_TURN: _lose_turn,
    What.FLEE: _flee,
    What.REVEAL: lambda game, who, effect, dice: revealed(game, [who]),
    What.UNMASK: lambda game, who, effect, dice: unmasked(game, who),
    **dict.fromkeys(SIDES, _change_sides),
}


# On the fight or the story.


def _decide(game: Game, effect: Effect) -> Outcome:
    if game.encounter is None:
        return game, []
    return finish(game, Result.WON if effect.what is What.WIN else Result.LOST)


def _skip(game: Game, effect: Effect) -> Outcome:
    game = after_the_fight(game, effect.target).in_story(skipped=game.story.skipped | {effect.target})
    return game, [Event("bears.spared", {"words": effect.words}, effect.secret)]


def _tell(game: Game, effect: Effect) -> Outcome:
    told = (*game.story.told, effect.words)[-PASSAGES_KEPT:]
    return game.in_story(told=told), [Event("bears.told", {"text": effect.words})]


def _count(game: Game, effect: Effect) -> Outcome:
    counter = next((one for one in game.script.counters if one.id == effect.target), None)
    if counter is None:
        return game, []
    before = game.story.counts.get(counter.id, 0)
    count = max(0, min(counter.size, before + effect.amount))
    if count == before:
        return game, []
    game = game.in_story(counts={**game.story.counts, counter.id: count})
    args = {"counter": counter.name, "count": count, "size": counter.size}
    told = Event("bears.counted", args, counter.secret)
    return noticed(game, When.FULL, counter.id) if count == counter.size else game, [told]


def _remember(game: Game, effect: Effect) -> Outcome:
    fact = effect.words.casefold()
    if fact in ("", *game.story.facts):
        return game, []
    told = Event("bears.remembered", {"fact": effect.words}, secret=True)
    return game.in_story(facts=game.story.facts | {fact}), [told]


def _left_to_the_caller(game: Game, effect: Effect) -> Outcome:
    """The referee knows no handouts or scenes."""
    return game, []


_ON_THE_GAME: dict[What, Callable[[Game, Effect], Outcome]] = {
    What.WIN: _decide,
    What.LOSE: _decide,
    What.SKIP: _skip,
    What.TELL: _tell,
    What.COUNT: _count,
    What.REMEMBER: _remember,
}
