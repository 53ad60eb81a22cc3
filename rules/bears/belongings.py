"""Items changing hands."""

from dataclasses import replace

from rules.bears.actions import Drop, Give, HandOver
from rules.bears.encounter import able
from rules.bears.game import Game, Outcome, event
from rules.bears.gear import Item
from rules.bears.secrets import seen_by
from rules.bears.sheet import Character, check_load
from rules.refusal import Refusal


def give(game: Game, action: Give) -> Outcome:
    receiver = carrying(game[action.who], action.item)
    return game.having(receiver), [event("got", receiver, item=action.item.name, fancy=action.item.fancy)]


def hand_over(game: Game, action: HandOver) -> Outcome:
    giver = able(game, action.by)
    receiver = seen_by(giver, game, action.target)
    if receiver.id == giver.id:
        raise Refusal("same_hands", "%(name)s already has it.", name=giver.name)
    item = giver.item(action.item)
    game = game.having(without(giver, item)).having(carrying(receiver, item))
    return game, [event("handed", giver, receiver, item=item.name)]


def drop(game: Game, action: Drop) -> Outcome:
    owner = game[action.by]
    return game.having(without(owner, owner.item(action.item))), [event("dropped", owner, item=action.item)]


def carrying(character: Character, item: Item) -> Character:
    laden = replace(character, items=(*character.items, item))
    check_load(laden)
    return laden


def without(character: Character, item: Item) -> Character:
    items = list(character.items)
    items.remove(item)
    return replace(character, items=tuple(items))
