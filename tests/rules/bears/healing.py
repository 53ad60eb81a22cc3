"""How the forecast's agents heal, as a move that the referee can check."""

from rules.bears.actions import Heal
from rules.bears.choices import choices
from rules.bears.stats import Stat
from rules.bears.tactics import best_test, need


def healing_move(game, id):
    """The character's one attempt after an encounter, if there is a friend to use it on."""
    healer = game[id]
    choice = next((choice for choice in choices(game, id) if choice.do == "heal"), None)
    friends = [one for one in game.side(healer.side) if one in choice.targets] if choice else []
    way = best_test(game.rules, healer, *Stat)
    return Heal(id, way.claim, max(friends, key=need).id) if friends and way else None
