"""Sensible play for either side, as docs/forecast.md describes it. No dice, and no secret knowledge.

Each judgement is about one character alone, so that the forecast can remember it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.bears.actions import Attack, Boost, Dodge, Move, Pass, Spread, Watch
from rules.bears.choices import choices
from rules.bears.game import Blow, Encounter, Game, HouseRules, Share
from rules.bears.rolls import Odds, odds_of
from rules.bears.sheet import Character, Claim, Readiness, Side
from rules.bears.splits import plain_answer
from rules.bears.stalemate import is_stalemate
from rules.bears.stats import Stat
from rules.bears.ways import all_ways, is_usual_test, is_wasteful, usual_attacks
from rules.dice.sources import FACES
from rules.refusal import Refusal

# A kingpin likes to delegate: a boost need only add this share of the damage that its own attack would do.
DELEGATION = Fraction(1, 2)


@dataclass(frozen=True, slots=True)
class Plan:
    """What a character would do with a turn, whoever else is there. It never holds a hopeless roll."""

    attack: Odds | None = None  # if a foe is in sight
    watch: Odds | None = None  # if there is no attack to make
    watches_foes: bool = False  # and not only the shadows
    boost: Odds | None = None  # before all else, if a lackey would gain more than `boost_above`
    boost_above: Fraction = Fraction(0)


def next_actor(game: Game) -> Character | None:
    """Who should move now: whoever has something to answer, then those who boost, then the cast in order."""
    if game.pending:
        return game[game.pending.who]
    return min(game.yet_to_act(), key=turn_order, default=None)


def next_move(game: Game, id: str) -> Move:
    """For a character whose turn it is, or who has a dodge or a spread to make."""
    character, rules = game[id], game.rules
    if game.pending and game.pending.who == id:
        return answer(game, game.pending)
    targets = {choice.do: [one for one in choice.targets if one] for choice in choices(game, id)}
    if "pass" not in targets:
        raise Refusal("not_your_turn", "%(name)s has no move to make now.", name=character.name)
    plan = plan_of(rules, character)
    if (boost := plan.boost) and "boost" in targets:
        lackey = max(targets["boost"], key=lambda one: boost_gain(rules, boost, one))
        if boost_gain(rules, boost, lackey) > plan.boost_above:
            return Boost(id, boost.claim, lackey.id)
    foes = targets.get("attack", [])
    if foes and character.side is Side.BEARS and not rules.ruthless:
        foes = [drunken_choice(game, character, foes)]
    foe = max(foes, key=lambda one: priority(rules, one), default=None)
    if foe and plan.attack:
        return Attack(id, plan.attack.claim, foe.id)
    # With no foe in sight and the encounter still on, anybody can tell that one is hiding.
    if plan.watch and (plan.watches_foes or foe is None):
        return Watch(id, plan.watch.claim, foe.id if foe else None)
    return Pass(id)


def drunken_choice(game: Game, bear: Character, foes: Sequence[Character]) -> Character:
    bears, round = game.side(Side.BEARS), game.encounter.round if game.encounter else 0
    points = sum(one.left for one in bears)
    return game[whim([one.id for one in foes], bear.now.grudge, bears.index(bear), round, points)]


def whim(foes: Sequence[str], grudge: str, place: int, round: int, points: int) -> str:
    """Whoever last hurt it, or else anybody. The bears' points stand in for a die, which nobody would see."""
    return grudge if grudge in foes else foes[(place + round + points) % len(foes)]


def answer(game: Game, pending: Blow | Share) -> Dodge | Spread:
    return plain_answer(game, pending, claim_skill=True)


def turn_order(character: Character) -> int:
    return 0 if _boosts(character) else 1


def plan_of(rules: HouseRules, character: Character) -> Plan:
    attack = next((way for way in usual_attacks(rules, character) if way.chance), None)
    study = best_test(rules, character, Stat.DBK)
    if _boosts(character):
        return Plan(attack, boost=study, boost_above=harm(rules, character) * DELEGATION)
    if study is None or character.side is Side.BEARS:
        return Plan(attack)
    if attack is None:
        alone = Game((character,), rules, Encounter(Side.AGENTS, Side.AGENTS))
        return Plan(watch=study, watches_foes=not is_stalemate(alone))
    # A watch takes one turn, and the attack that follows a success takes another.
    harm_a_turn = sum(_harms_after(rules, study, character), Fraction(0)) / len(FACES) / (1 + study.chance)
    if harm_a_turn > harm(rules, character):
        return Plan(watch=study, watches_foes=True)
    return Plan(attack, study)


def priority(rules: HouseRules, foe: Character) -> tuple[Fraction, Fraction]:
    """Highest for the foe who does the most harm for the effort of felling them, then for the easiest."""
    resting = replace(foe, now=Readiness())
    dodge = odds_of(rules, resting, Claim(Stat.SPEED, skill=Stat.SPEED in foe.skills))
    ease = (1 - dodge.chance) / foe.left
    return harm(rules, resting) * ease, ease


def boost_gain(rules: HouseRules, boost: Odds, lackey: Character) -> Fraction:
    """The damage that the boost adds, on average, to the lackey's next attack."""
    if _boosts(lackey):
        # Two kingpins would spend all night encouraging each other.
        return Fraction(0)
    before = harm(rules, lackey)
    return sum((after - before for after in _harms_after(rules, boost, lackey)), Fraction(0)) / len(FACES)


def need(patient: Character) -> tuple[bool, int]:
    """Highest for those who are out, then for the worst hurt."""
    return patient.out, sum(patient.wounds.values())


def best_test(rules: HouseRules, character: Character, *stats: Stat) -> Odds | None:
    """The likeliest usual way, unless all are hopeless."""
    ways = [
        way
        for way in all_ways(rules, character, *stats)
        if is_usual_test(character, way.claim) and not is_wasteful(rules, character, way.claim)
    ]
    best = max(ways, key=lambda way: way.target, default=None)
    return best if best and best.chance else None


def _boosts(character: Character) -> bool:
    """Not in disguise, which a boost would give away."""
    return (
        bool(character.kind and character.kind.boosts)
        and character.side is Side.BEARS
        and not character.disguised
    )


def harm(rules: HouseRules, character: Character) -> Fraction:
    """The average damage of the character's best attack, before any dodge."""
    best = usual_attacks(rules, character)[:1]
    return Fraction(sum(face for way in best for face in FACES if way.passes(face)), len(FACES))


def _harms_after(rules: HouseRules, study: Odds, helped: Character) -> list[Fraction]:
    """One for each face on which the watch or boost succeeds."""
    edges = (replace(helped.now, edge=face) for face in FACES if study.passes(face))
    return [harm(rules, replace(helped, now=now)) for now in edges]
