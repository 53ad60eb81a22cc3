"""Items changing hands."""

from dataclasses import replace

from rules import limits
from rules.bears.actions import Drop, Give, HandOver, PickUp
from rules.bears.encounter import able
from rules.bears.game import Game, Outcome, event
from rules.bears.gear import Item, as_term
from rules.bears.secrets import seen_by
from rules.bears.sheet import Character, Side, check_load
from rules.events import Event
from rules.refusal import Refusal


def give(game: Game, action: Give) -> Outcome:
    receiver = carrying(game[action.who], action.item)
    return game.having(receiver), [about_a_pocket("got", receiver, action.item)]


def about_a_pocket(code: str, owner: Character, item: Item, **more: object) -> Event:
    """Players aren't told what a stranger carries."""
    told = event(code, owner, item=item.name, fancy=item.fancy, **more)
    return replace(told, secret=told.secret or owner.masked)


def hand_over(game: Game, action: HandOver) -> Outcome:
    giver = able(game, action.by)
    receiver = seen_by(giver, game, action.target)
    if receiver.id == giver.id:
        raise Refusal("same_hands", "%(name)s already has it.", name=giver.name)
    if receiver.masked:  # whether they have thumbs is a secret
        raise Refusal("stranger", "%(name)s won't take it. Drop it, or ask the GM.", name=receiver.name)
    if receiver.now.fled:
        receiver.check_standing()
    item = giver.item(action.item)
    game = game.having(without(giver, item)).having(carrying(receiver, item))
    return game, [event("handed", giver, receiver, item=item.name)]


def drop(game: Game, action: Drop) -> Outcome:
    owner = game[action.by]
    item = owner.item(action.item)
    if len(game.lying) >= limits.ITEMS_LYING:
        raise Refusal("littered", "A scene holds %(most)s dropped items at most.", most=limits.ITEMS_LYING)
    game = replace(game.having(without(owner, item)), lying=(*game.lying, item))
    return game, [event("dropped", owner, item=action.item)]


def pick_up(game: Game, action: PickUp) -> Outcome:
    finder = able(game, action.by)
    found = [item for item in lying_about(game) if item.name == action.item]
    if not found:
        raise Refusal("no_item", "There is no %(item)s lying here.", item=as_term(action.item))
    item = max(found, key=lambda one: one.bonus)
    game = game.having(carrying(finder, item))
    if item in game.lying:
        game = replace(game, lying=less(game.lying, item))
    else:
        game = game.having(without(next(one for one in fallen(game) if item in one.items), item))
    return game, [event("picked_up", finder, item=item.name)]


def lying_about(game: Game) -> list[Item]:
    """A fallen foe's items stay on its sheet until they are taken, so that it has them if it gets up."""
    return [*game.lying, *(item for foe in fallen(game) for item in foe.items)]


def has_room(character: Character) -> bool:
    return character.holds_items and len(character.items) < limits.ITEMS_CARRIED


def carrying(character: Character, item: Item) -> Character:
    laden = replace(character, items=(*character.items, item))
    check_load(laden)
    return laden


def without(character: Character, item: Item) -> Character:
    return replace(character, items=less(character.items, item))


def less(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def fallen(game: Game) -> list[Character]:
    return [one for one in game.side(Side.BEARS) if one.out and not (one.hidden or one.masked)]
