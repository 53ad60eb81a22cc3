"""How long duels last with standing orders: the real rules and waits, with no server and no clock."""

from argparse import ArgumentParser
from itertools import combinations_with_replacement
from statistics import median, quantiles

from django.conf import settings

from rules.dice.sources import SeededDice
from rules.dojo.actions import Roll
from rules.dojo.duel import begin
from rules.dojo.fighters import Fighter, Size, Species
from rules.dojo.turns import act, moves
from vtt.dojo import pace

DUELS = 10_000


def lengths(first: Size, second: Size, *, bruises: bool, count: int) -> list[float]:
    """Seconds from the bow to the knockdown. Both always parry and must roll off, the slowest way."""
    fighters = [
        Fighter(name, Species(name, size=size), None, 3) for name, size in (("A", first), ("B", second))
    ]
    opening, dice, found = begin(*fighters, bruises=bruises)[0], SeededDice(1), []
    for _ in range(count):
        before, seconds = opening, pace.scaled(pace.OPENING)
        while not (after := act(before, Roll(before.turn, moves(before)[0]), dice)[0]).over:
            before, seconds = after, seconds + pace.beat(before, after)
        found.append(seconds)
    return found


def main(arguments: list[str]) -> None:
    ArgumentParser("python -m benchmarks pacing", description=__doc__).parse_args(arguments)
    settings.configure(DOJO_PACE=1)
    for bruises in (False, True):
        for first, second in combinations_with_replacement(Size, 2):
            found = lengths(first, second, bruises=bruises, count=DUELS)
            name = f"{first} and {second}{', with bruises' if bruises else ''}"
            print(f"{name}: median {median(found):.0f} s, 19 in 20 within {quantiles(found, n=20)[-1]:.0f} s")
