from dataclasses import replace

from rules.bears.game import Game, HouseRules
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.bears.ways import all_ways, is_usual_test, usual_attacks
from rules.dice.sources import FACES


def is_stalemate(game: Game) -> bool:
    """Whether wounds have left nobody able to hit in any usual way, even after watching or a boost."""
    if game.encounter is None or game.pending:
        return False
    fighters = [*game.standing(Side.AGENTS), *game.standing(Side.BEARS)]
    # An edge can be spent on another watch or boost, for a bigger one, so edges grow until none can.
    while not any(way.chance for one in fighters for way in usual_attacks(game.rules, one)):
        helped = [_helped(game.rules, one, fighters) for one in fighters]
        if helped == fighters:
            return True
        fighters = helped
    return False


def _helped(rules: HouseRules, character: Character, fighters: list[Character]) -> Character:
    """The character with the best edge that one more watch or boost could give."""
    if character.side is Side.AGENTS:
        sources = [character]
    else:
        sources = [
            one
            for one in fighters
            if one.kind and one.kind.boosts and one.side is Side.BEARS and one.id != character.id
        ]
    edge = max([character.now.edge, *(_best_edge(rules, source) for source in sources)])
    return replace(character, now=replace(character.now, edge=edge))


def _best_edge(rules: HouseRules, character: Character) -> int:
    ways = [way for way in all_ways(rules, character, Stat.DBK) if is_usual_test(character, way.claim)]
    return max((face for way in ways for face in FACES if way.passes(face)), default=0)
