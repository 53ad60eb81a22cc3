"""The duel solved exactly, as a Markov game in which both fighters play their best.

No rule is repeated here: the positions are found by giving `resolve` every face of every move. Bruises never
heal, so a duel passes through stages that it can't return to, and each is solved from those that follow it.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.dice.sources import FACES
from rules.dojo.duel import Duel, Phase, Side
from rules.dojo.exchange import Move, damage_modifiers
from rules.dojo.fighters import Fighter, Size, Species
from rules.dojo.modifiers import total
from rules.dojo.rolls import resolve, toughness
from rules.dojo.turns import moves

ONE_FACE = Fraction(1, len(FACES))


class Position(NamedTuple):
    """All that the rest of a duel depends on, within one stage."""

    phase: Phase
    turn: Side
    to_beat: int
    off_balance: frozenset[Side]


class Exit(NamedTuple):
    """What is to be expected once the stage is left, by a knockdown or a bruise."""

    chance: Fraction  # the challenger's
    attacks: Fraction


Next = Position | Exit
Steps = dict[Position, dict[Move, list[Next]]]
Plan = dict[Position, Move]
Values = dict[Position, Fraction]


@dataclass(frozen=True)
class Solution:
    plan: Plan
    chances: Values  # the challenger's
    attacks: Values  # expected, from here on


def chance_to_win(duel: Duel, side: Side) -> Fraction:
    """A duel that was stopped keeps the chances that it had."""
    if duel.winner is not None:
        return Fraction(duel.winner is side)
    chance = _solution(duel).chances[_position(duel)]
    return chance if side is Side.CHALLENGER else 1 - chance


def worth(duel: Duel, move: Move) -> Fraction:
    """The chance to win that the fighter whose turn it is would have, on declaring `move`."""
    return (
        sum((chance_to_win(resolve(duel, move, face)[0], duel.turn) for face in FACES), Fraction()) * ONE_FACE
    )


def best_move(duel: Duel) -> Move:
    return _solution(duel).plan[_position(duel)]


def expected_attacks(duel: Duel) -> Fraction:
    return Fraction() if duel.over else _solution(duel).attacks[_position(duel)]


def chance_in_series(game: Fraction, wins_needed: int, losses_allowed: int) -> Fraction:
    """The chance of `wins_needed` more wins before more than `losses_allowed` losses."""
    if wins_needed <= 0 or losses_allowed < 0:
        return Fraction(wins_needed <= 0)
    after_win = chance_in_series(game, wins_needed - 1, losses_allowed)
    return game * after_win + (1 - game) * chance_in_series(game, wins_needed, losses_allowed - 1)


def _position(duel: Duel) -> Position:
    return Position(duel.phase, duel.turn, duel.to_beat, duel.off_balance)


def _solution(duel: Duel) -> Solution:
    first, second = (total(toughness(duel, side)) for side in Side)
    return _solve(first, second, duel.parry_or_dodge, duel.bruises)


@cache
def _solve(challenger: int, opponent: int, parry_or_dodge: bool, bruises: bool) -> Solution:
    """Size matters only to damage rolls, so any fighter is the equal of a big one with enough bruises."""
    giant, unhurt = Fighter("", Species("", size=Size.BIG), None, 1), total(damage_modifiers(Size.BIG))
    bruised = unhurt - challenger, unhurt - opponent
    steps = _explore(Duel((giant, giant), parry_or_dodge, bruises=bruises, bruised=bruised))
    plan = {position: next(iter(options)) for position, options in steps.items()}
    # The opponent changes their mind only once the challenger has a best reply, so this can't go in circles.
    while True:
        solution = _follow(plan, {position: steps[position][move] for position, move in plan.items()})
        better = _improvements(steps, solution, Side.CHALLENGER) or _improvements(
            steps, solution, Side.OPPONENT
        )
        if not better:
            return solution
        plan = plan | better


def _explore(start: Duel) -> Steps:
    steps: Steps = {}
    waiting = [start]

    def lead_to(after: Duel) -> Next:
        if after.over or after.bruised != start.bruised:
            return Exit(chance_to_win(after, Side.CHALLENGER), expected_attacks(after))
        waiting.append(after)
        return _position(after)

    while waiting:
        duel = waiting.pop()
        if _position(duel) not in steps:
            steps[_position(duel)] = {
                move: [lead_to(resolve(duel, move, face)[0]) for face in FACES] for move in moves(duel)
            }
    return steps


def _improvements(steps: Steps, solution: Solution, side: Side) -> Plan:
    def merit(afters: list[Next]) -> Fraction:
        chances = sum(
            (one.chance if isinstance(one, Exit) else solution.chances[one] for one in afters), Fraction()
        )
        return chances if side is Side.CHALLENGER else -chances

    better = {}
    for position, options in steps.items():
        if position.turn is side and len(options) > 1:
            merits = {move: merit(afters) for move, afters in options.items()}
            best = max(merits, key=merits.__getitem__)
            if merits[best] > merits[solution.plan[position]]:
                better[position] = best
    return better


def _follow(plan: Plan, steps: Mapping[Position, list[Next]]) -> Solution:
    """Each position is worth the mean of what its faces lead to. Solve those equations by substitution."""
    sums: dict[Position, dict[Position | str, Fraction]] = {}
    for position, afters in steps.items():
        exits = [one for one in afters if isinstance(one, Exit)]
        faces = Counter(one for one in afters if isinstance(one, Position))
        sums[position] = {after: ONE_FACE * count for after, count in faces.items()}
        sums[position]["chance"] = ONE_FACE * sum(one.chance for one in exits)
        sums[position]["attacks"] = ONE_FACE * sum(one.attacks for one in exits) + (
            position.phase is Phase.ATTACK
        )
    # Attacks last, since every loop passes through one: so the other sums stay short.
    for position in sorted(sums, key=lambda one: one.phase is Phase.ATTACK):
        onward = 1 - sums[position].pop(position, Fraction())  # never 0, since every duel ends
        solved = sums[position] = {term: share / onward for term, share in sums[position].items()}
        for other in sums.values():
            if factor := other.pop(position, None):
                other |= {term: other.get(term, 0) + factor * share for term, share in solved.items()}
    chances, attacks = (
        {position: sums[position][term] for position in sums} for term in ("chance", "attacks")
    )
    return Solution(plan, chances, attacks)
