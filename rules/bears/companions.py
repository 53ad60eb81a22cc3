"""How a companion plays: the forecast's tactics, and a stunt where that is plainly better."""

from fractions import Fraction

from rules.bears.actions import Aim, Heal, Heckle, Move, Stunt, Try
from rules.bears.choices import Choice, choices
from rules.bears.game import Game
from rules.bears.rolls import Odds
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.bears.tactics import best_test, harm, need, next_move
from rules.bears.ways import all_ways, usual_attacks
from rules.dice.sources import FACES

LEAVES_THE_OBJECTIVE_UNTIL = 2  # the round, so that a person has the first chance to be the hero
WORTH_A_TURN = Fraction(1, 2)  # the chance of an objective
# A foe's lost turn is worth less than the same damage dealt, which brings the end nearer.
DELAY_IS_WORTH = Fraction(1, 2)


def companions_move(game: Game, id: str) -> Move:
    """For somebody on the agents' side who has a turn to take, or a dodge or a spread to make."""
    offered = [(one, way) for one in choices(game, id) if (way := likeliest(one))]
    stunts = {one.aim: (one, way) for one, way in offered if one.aim}
    if game.encounter is None or game.pending:
        return next_move(game, id)
    me, rules = game[id], game.rules
    if Aim.TALK_DOWN in stunts:
        choice, way = stunts[Aim.TALK_DOWN]
        foe = max(filter(None, choice.targets), key=lambda one: one.left)
        if way.chance > _chance_to_fell(game, me, foe):
            return Stunt(id, way.claim, Aim.TALK_DOWN, foe.id)
    for choice, way in offered if game.encounter.round > LEAVES_THE_OBJECTIVE_UNTIL else ():
        if choice.objective and choice.call and not choice.call.needs and way.chance >= WORTH_A_TURN:
            return Try(id, way.claim, choice.call.id)
    if Aim.DISTRACT in stunts:
        choice, way = stunts[Aim.DISTRACT]
        foe = max(filter(None, choice.targets), key=lambda one: harm(rules, one))
        if way.chance * harm(rules, foe) * DELAY_IS_WORTH > harm(rules, me) and _others_can_hit(game, me):
            return Stunt(id, way.claim, Aim.DISTRACT, foe.id)
    if Aim.HELP in stunts and not harm(rules, me):
        choice, way = stunts[Aim.HELP]
        if friends := [one for one in choice.targets if one and not one.now.edge and harm(rules, one)]:
            return Stunt(id, way.claim, Aim.HELP, max(friends, key=lambda one: harm(rules, one)).id)
    return next_move(game, id)


def companions_aside(game: Game, id: str) -> Heal | Heckle | None:
    """What takes no turn: the one attempt at healing, or a heckle."""
    for choice in choices(game, id):
        friends = [one for one in choice.targets if one and one.side is Side.AGENTS]
        if choice.do == "heckle" and friends:
            return Heckle(id, max(friends, key=lambda one: harm(game.rules, one)).id)
        if choice.do == "heal" and friends and (way := best_test(game.rules, game[id], *Stat)):
            return Heal(id, way.claim, max(friends, key=need).id)
    return None


def likeliest(choice: Choice) -> Odds | None:
    return max((way for way in choice.usual if way.chance), key=lambda way: way.chance, default=None)


def _chance_to_fell(game: Game, attacker: Character, foe: Character) -> Fraction:
    dodge = max(
        (way.chance for way in all_ways(game.rules, foe, Stat.SPEED) if not way.claim.item), default=0
    )
    felling = sum(
        way.passes(face)
        for way in usual_attacks(game.rules, attacker)[:1]
        for face in FACES
        if face >= foe.left
    )
    return Fraction(felling, len(FACES)) * (1 - dodge)


def _others_can_hit(game: Game, me: Character) -> bool:
    """Or a distraction would only put off the end."""
    return any(harm(game.rules, one) for one in game.standing(Side.AGENTS) if one.id != me.id)
