"""Takes the turns of one fight, quickly. Tests hold it to `act` and `tactics`, die for die."""

from collections.abc import Callable, Collection
from enum import StrEnum
from operator import attrgetter

from rules.bears.forecast.conditions import NO_TARGET, Condition

MOST_ROUNDS = 100

Roll = Callable[[], int]

_priority = attrgetter("priority")
_out = attrgetter("out")
_need = attrgetter("need")


class Ending(StrEnum):
    """For the agents."""

    WIN = "win"
    LOSE = "lose"
    STALL = "stall"


def fight(
    agents: list[Condition],
    bears: list[Condition],
    roll: Roll,
    ambush: bool = False,
    halfway: bool = False,
    acted: Collection[int] = (),
) -> tuple[Ending, int]:
    """Plays to the end, changing the two lists, and gives the number of rounds.

    A fight under way may be `halfway` through its round, with the places in `acted` done for now.
    """
    first, second = (bears, agents) if ambush else (agents, bears)
    halves = [(side, other, _in_order(side)) for side, other in ((first, second), (second, first))]
    idle_halves = 0
    for half in range(halfway, 2 * MOST_ROUNDS):
        side, other, order = halves[half % 2]
        if all(map(_out, other)) or all(map(_out, side)):
            return _ending(bears), max(half - 1, 0) // 2 + 1
        if acted:
            order = [place for place in order if place not in acted]
        idle_halves = 0 if _take_turns(side, other, order, roll) or acted else idle_halves + 1
        acted = ()
        if idle_halves == len(halves):
            return Ending.STALL, half // 2 + 1
    over = all(map(_out, agents)) or all(map(_out, bears))
    return _ending(bears) if over else Ending.STALL, MOST_ROUNDS


def heal_between(agents: list[Condition], roll: Roll) -> None:
    """Between encounters each agent makes their one attempt to heal, those revived in time too."""
    agents[:] = [one.rested for one in agents]
    waiting = list(range(len(agents)))
    while (healer := next((place for place in waiting if agents[place].cure), None)) is not None:
        waiting.remove(healer)
        patient = agents.index(max(agents, key=_need))
        if not agents[patient].character.hurt:
            return
        agents[healer], points = agents[healer].heals[roll()]
        if points:
            agents[patient] = agents[patient].shares[points, True]


def _take_turns(side: list[Condition], other: list[Condition], order: list[int], roll: Roll) -> bool:
    """Whether anybody did more than pass."""
    busy = False
    foe = max(other, key=_priority)
    for place in order:
        me = side[place]
        if me.out:
            continue
        plan = me.plan
        in_sight = foe.priority is not NO_TARGET
        if plan.boost and (lackey := _lackey(side, place)) is not None:
            side[place], side[lackey] = me.boosts[side[lackey], roll()]
        elif in_sight and plan.attack:
            side[place], damage = me.attacks[roll()]
            if damage:
                other[other.index(foe)] = hit = foe.blows[damage, roll()]
                if hit.out and all(map(_out, other)):
                    return True
                if hit is not foe:
                    foe = max(other, key=_priority)
        elif plan.watch and (plan.watches_foes or not in_sight):
            side[place], found = me.watches[roll()]
            if found:
                other[:] = [one.revealed for one in other]
                foe = max(other, key=_priority)
        else:
            continue
        busy = True
    return busy


def _lackey(side: list[Condition], boss: int) -> int | None:
    gains = side[boss].gains
    best = max(side, key=gains.__getitem__)
    return side.index(best) if gains[best] > 0 else None


def _in_order(side: list[Condition]) -> list[int]:
    return sorted(range(len(side)), key=lambda place: side[place].order)


def _ending(bears: list[Condition]) -> Ending:
    return Ending.WIN if all(map(_out, bears)) else Ending.LOSE
