"""The part of the GM's script that follows the game."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.bears.choices import chance_if_called
from rules.bears.consequences import needs_getting_up
from rules.bears.game import Game
from rules.bears.sheet import Side
from rules.bears.triggers import as_earned, open_choices
from vtt.table.plot import Fight, Loot, SceneLink, Script, Test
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
    next_scene: SceneLink | None
    off_path: list[str]  # the keys of the tests and fights that the story doesn't lead to
    choices: list[str]
    may_get_up: bool
    has_effects: bool
    untold: tuple[Test, str] | None  # a test that has just been made, and how it came out
    next_test: tuple[Test, list[Face]] | None


def may_get_up(game: Game) -> bool:
    return not (game.encounter or game.pending) and any(map(needs_getting_up, game.side(Side.AGENTS)))


def untold_outcome(game: Game, script: Script) -> tuple[Test, str] | None:
    if attempt := game.attempt:
        outcome = "success" if attempt.success else "failure"
        for test in script.tests:
            if test.key == attempt.planned and getattr(test, outcome) not in ("", *game.story.told):
                return test, outcome
    return None


def cues_of(table: TableState, script: Script) -> Cues:
    game = table.game
    fighting = game.encounter is not None
    agents = [
        (one, Face(one.id, one.name, table.picture_of(one)))
        for one in game.standing(Side.AGENTS)
        if not one.kind
    ]
    tests = [replace(test, call=as_earned(game, test.call)) for test in script.tests]
    due = [one.key for one in script.tests_to_come(game)]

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
        tests=[(test, candidates(test)) for test in tests],
        met=[fight for fight in script.fights if fight.was_met(game)],
        to_come=script.fights_to_come(game),
        may_rest=not fighting and any(one.hurt for one in game.side(Side.AGENTS)),
        can_start=bool(not fighting and agents and game.standing(Side.BEARS)),
        loot=[one for one in script.loot if agents and not one.used],
        next_scene=script.next_scene(game),
        off_path=[
            *(one.key for one in tests if not one.condition.holds(game.story.facts)),
            *(one.key for one in script.fights if not one.is_on(game)),
        ],
        choices=[one.source for one in open_choices(game)],
        has_effects=bool(game.script.triggers or game.story.facts or game.story.waiting),
        next_test=next(((one, candidates(one)) for one in tests if agents and one.key in due), None),
        may_get_up=may_get_up(game),
        untold=None if fighting else untold_outcome(game, script),
    )
