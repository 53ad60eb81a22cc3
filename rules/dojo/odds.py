"""The duel solved exactly, as a Markov game in which both fighters play their best.

No rule is repeated here: the positions are found by giving `resolve` every face of every move.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.dice.sources import FACES
from rules.dojo.duel import Duel, Phase, Side
from rules.dojo.exchange import Move
from rules.dojo.fighters import Fighter, Size, Species
from rules.dojo.rolls import resolve
from rules.dojo.turns import moves

ONE_FACE = Fraction(1, len(FACES))


class Position(NamedTuple):
    """All that the rest of a duel depends on, besides its terms."""

    phase: Phase
    turn: Side
    to_beat: int
    off_balance: frozenset[Side]


Next = Position | Side  # a side is the winner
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
    return _solve(*(fighter.species.size for fighter in duel.fighters), duel.parry_or_dodge)


@cache
def _solve(challenger: Size, opponent: Size, parry_or_dodge: bool) -> Solution:
    first, second = (Fighter("", Species("", size=size), None, 1) for size in (challenger, opponent))
    steps = _explore(Duel((first, second), parry_or_dodge))
    plan = {position: next(iter(options)) for position, options in steps.items()}

    def totals(prize: Callable[[Position, Next], int]) -> Values:
        return _expected_totals({position: steps[position][move] for position, move in plan.items()}, prize)

    # The opponent changes their mind only once the challenger has a best reply, so this can't go in circles.
    while True:
        chances = totals(lambda _, after: after is Side.CHALLENGER)
        better = _improvements(steps, plan, chances, Side.CHALLENGER)
        better = better or _improvements(steps, plan, chances, Side.OPPONENT)
        if not better:
            return Solution(plan, chances, totals(lambda before, _: before.phase is Phase.ATTACK))
        plan |= better


Steps = dict[Position, dict[Move, list[Next]]]


def _explore(start: Duel) -> Steps:
    steps: Steps = {}
    waiting = [start]
    while waiting:
        duel = waiting.pop()
        if duel.over or _position(duel) in steps:
            continue
        outcomes = {move: [resolve(duel, move, face)[0] for face in FACES] for move in moves(duel)}
        steps[_position(duel)] = {
            move: [_position(after) if after.winner is None else after.winner for after in afters]
            for move, afters in outcomes.items()
        }
        waiting += [after for afters in outcomes.values() for after in afters]
    return steps


def _improvements(steps: Steps, plan: Plan, chances: Values, side: Side) -> Plan:
    def merit(afters: list[Next]) -> Fraction:
        total = sum(
            (Fraction(one is Side.CHALLENGER) if isinstance(one, Side) else chances[one] for one in afters),
            Fraction(),
        )
        return total if side is Side.CHALLENGER else -total

    better = {}
    for position, options in steps.items():
        merits = {move: merit(afters) for move, afters in options.items()}
        best = max(merits, key=merits.__getitem__)
        if position.turn is side and merits[best] > merits[plan[position]]:
            better[position] = best
    return better


def _expected_totals(steps: Mapping[Position, list[Next]], prize: Callable[[Position, Next], int]) -> Values:
    """Solve value(p) = the mean over faces of prize + value(next), by Gauss-Jordan elimination."""
    index = {position: column for column, position in enumerate(steps)}
    rows = []
    for position, afters in steps.items():
        row = [Fraction()] * (len(index) + 1)
        row[index[position]] += 1
        for after in afters:
            row[-1] += ONE_FACE * prize(position, after)
            if isinstance(after, Position):
                row[index[after]] -= ONE_FACE
        rows.append(row)
    # Every duel ends, so no pivot is zero.
    for column in range(len(rows)):
        pivot = rows[column] = [value / rows[column][column] for value in rows[column]]
        for number, row in enumerate(rows):
            if number != column and (factor := row[column]):
                rows[number] = [
                    value - factor * by if by else value for value, by in zip(row, pivot, strict=True)
                ]
    return {position: rows[column][-1] for position, column in index.items()}
