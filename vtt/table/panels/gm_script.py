"""The part of the GM's script that follows the game."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.bears.choices import chance_if_called
from rules.bears.sheet import Side
from vtt.table.plot import Fight, Loot, Script, Test
from vtt.table.state import TableState


class Face(NamedTuple):
    """An agent who can be asked for a test, or given something."""

    id: str
    name: str
    picture: str
    percent: int | None = None


@dataclass(frozen=True)
class Cues:
    fighting: bool
    agents: list[Face]
    tests: list[tuple[Test, list[Face]]]
    met: list[Fight]
    to_come: list[Fight]
    may_rest: bool
    can_start: bool  # against the foes who are at the table
    loot: list[Loot]  # not yet given

    @property
    def next_test(self) -> tuple[Test, list[Face]] | None:
        """Tests lead up to a fight, so those left over once it has been fought are passed by."""
        unused = (one for one in self.tests if not one[0].used)
        return next(unused, None) if self.agents and (self.to_come or not self.met) else None


def cues_of(table: TableState, script: Script) -> Cues:
    game = table.game
    fighting = game.encounter is not None
    agents = [(one, Face(one.id, one.name, table.picture_of(one))) for one in game.standing(Side.AGENTS)]

    def candidates(test: Test) -> list[Face]:
        # Mid-fight every wound would redraw the script, and only a player can say which item serves.
        if fighting or test.call.needs:
            return [face for _, face in agents]
        return [
            face._replace(percent=round(100 * chance_if_called(game, agent, test.call)))
            for agent, face in agents
        ]

    return Cues(
        fighting=fighting,
        agents=[face for _, face in agents],
        tests=[(test, candidates(test)) for test in script.tests],
        met=[fight for fight in script.fights if fight.was_met(game)],
        to_come=script.fights_to_come(game),
        may_rest=not fighting and any(one.hurt for one in game.side(Side.AGENTS)),
        can_start=bool(not fighting and agents and game.standing(Side.BEARS)),
        loot=[one for one in script.loot if agents and not one.used],
    )
