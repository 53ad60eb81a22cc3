"""Takes the turns of one fight, quickly. Tests hold it to `act` and `tactics`, die for die."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf
from operator import attrgetter

from rules.bears import tactics
from rules.bears.forecast.conditions import NO_NEED, NO_TARGET, Condition

MOST_ROUNDS = 100

Roll = Callable[[], int]

_priority = attrgetter("priority")
_active = attrgetter("active")
_left = attrgetter("left")
_need = attrgetter("need")
_sits_out = attrgetter("sits_out")


class Ending(StrEnum):
    """For the agents."""

    WIN = "win"
    LOSE = "lose"
    STALL = "stall"


@dataclass(slots=True)
class Team:
    """One side. Every list is in the order of the table."""

    ids: list[str]
    conditions: list[Condition]
    grudges: list[str]
    acted: list[int] = field(default_factory=list)  # places, in this round
    alarms: Sequence[Mapping[Condition, bool]] = ()  # whether coming to that condition sets off a trigger
    dazed: bool = False  # somebody is to lose a turn

    def copy(self) -> Team:
        changing = self.conditions.copy(), self.grudges.copy(), self.acted.copy()
        return Team(self.ids, *changing, self.alarms, self.dazed)


@dataclass(slots=True)
class Tally:
    """Of one fight, taken as each round begins."""

    rounds: int = 0
    rounds_out: int = 0
    rounds_on_one: int = 0
    most_foes: int = 0

    def count(self, agents_out: int, foes: int) -> None:
        self.rounds += 1
        self.rounds_out += agents_out
        if foes > self.most_foes:
            self.most_foes = foes
        elif foes == 1 < self.most_foes:
            self.rounds_on_one += 1


@dataclass(slots=True)
class Fight:
    agents: Team
    bears: Team
    drunk: bool = False
    ambush: bool = False
    round: int = 1
    halfway: bool = False  # through the round
    alarm_round: float = inf  # the next one that sets off a trigger
    _interrupted: bool = False

    def copy(self) -> Fight:
        teams = self.agents.copy(), self.bears.copy()
        return Fight(*teams, self.drunk, self.ambush, self.round, self.halfway, self.alarm_round)

    def play(self, roll: Roll, tally: Tally) -> Ending | None:
        """Takes turns to the end, or gives `None` as soon as the referee has something to do."""
        agents, bears = self.agents, self.bears
        first, second = (bears, agents) if self.ambush else (agents, bears)
        halves = [(side, other, _in_order(side)) for side, other in ((first, second), (second, first))]
        idle_halves = 0
        while True:
            side, other, order = halves[self.halfway]
            if resumed := bool(side.acted):
                order = [place for place in order if place not in side.acted]
            busy = self._take_turns(side, other, order, roll)
            if self._interrupted:
                return None
            if not any(map(_active, other.conditions)):
                return Ending.WIN if other is bears else Ending.LOSE
            idle_halves = 0 if busy or resumed else idle_halves + 1
            is_stuck = idle_halves >= len(halves) and self.alarm_round == inf
            if is_stuck or (self.halfway and tally.rounds >= MOST_ROUNDS):
                return Ending.STALL
            if self.halfway:
                self.round += 1
                agents.acted, bears.acted = [], []
                self.count(tally)
            self.halfway = not self.halfway
            if other.dazed or self.round >= self.alarm_round:
                return None

    def count(self, tally: Tally) -> None:
        tally.count(sum(map(_sits_out, self.agents.conditions)), sum(map(_active, self.bears.conditions)))

    def _take_turns(self, team: Team, other_team: Team, order: list[int], roll: Roll) -> bool:
        """Whether anybody did more than pass."""
        side, other, acts = team.conditions, other_team.conditions, team.acted.append
        drunk = self.drunk and team is self.bears
        busy = False
        foe = max(other, key=_priority)
        for place in order:
            me = side[place]
            if not me.active:
                continue
            acts(place)
            plan = me.plan
            in_sight = foe.priority is not NO_TARGET
            if plan.boost and (lackey := _lackey(side, place)) is not None:
                side[place], side[lackey] = me.boosts[side[lackey], roll()]
            elif in_sight and plan.attack:
                side[place], damage = me.attacks[roll()]
                if damage:
                    aim = self._whim(place) if drunk else other.index(foe)
                    target = other[aim]
                    other[aim] = hit = target.blows[damage, roll()]
                    if hit.left < target.left:
                        other_team.grudges[aim] = team.ids[place]
                        self._interrupted = bool(other_team.alarms and other_team.alarms[aim][hit])
                        if self._interrupted or (hit.out and not any(map(_active, other))):
                            return True
                    if hit is not target:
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

    def _whim(self, place: int) -> int:
        agents, bears = self.agents, self.bears
        foes = [
            id for id, one in zip(agents.ids, agents.conditions, strict=True) if one.priority is not NO_TARGET
        ]
        points = sum(map(_left, bears.conditions))
        return agents.ids.index(tactics.whim(foes, bears.grudges[place], place, self.round, points))


def heal_between(agents: list[Condition], roll: Roll) -> None:
    """Between encounters each agent makes their one attempt to heal, those revived in time too."""
    waiting = list(range(len(agents)))
    while (healer := next((place for place in waiting if agents[place].cure), None)) is not None:
        waiting.remove(healer)
        patient = agents.index(max(agents, key=_need))
        if agents[patient].need is NO_NEED:
            return
        agents[healer], points = agents[healer].heals[roll()]
        if points:
            agents[patient] = agents[patient].shares[points, True]


def _lackey(side: list[Condition], boss: int) -> int | None:
    gains = side[boss].gains
    best = max(side, key=gains.__getitem__)
    return side.index(best) if gains[best] > 0 else None


def _in_order(team: Team) -> list[int]:
    return sorted(range(len(team.ids)), key=lambda place: team.conditions[place].order)
