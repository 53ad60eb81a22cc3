"""The scene, and for the GM, what was prepared for it."""

import zlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from rules.bears.choices import chance_if_called
from rules.bears.game import Game
from rules.bears.sheet import Side
from vtt.campaigns.models import Encounter, Handout, PlannedTest, Scene
from vtt.rooms.viewers import Audience
from vtt.table.panels.sheets import picture_of
from vtt.table.table import Table


@dataclass(frozen=True)
class Prop:
    """Something prepared, and how often it has been used."""

    row: Any
    used: int
    prompt: str


@dataclass(frozen=True)
class Fight(Prop):
    foes: str
    ids: frozenset[str]
    version: int  # changes when its forecast would

    def was_met(self, game: Game) -> bool:
        """By its own button, or by an ordinary start with its bears already at the table."""
        return bool(self.used or (self.ids and game.encounters and all(map(game.find, self.ids))))


class Plot:
    """Everything is looked up on demand: a player's page needs only `scene` and `shown`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._campaign = table.campaign
        self._used = Counter(table.campaign.play.used)

    @cached_property
    def scene(self) -> Scene | None:
        return self._campaign.play.scene

    @cached_property
    def shown(self) -> list[Handout]:
        return list(self._campaign.handouts.filter(shown=True).only("campaign", "key", "title"))

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(self._campaign.scenes.filter(archived=False).only("campaign", "key", "title", "position"))

    @property
    def next_scene(self) -> Scene | None:
        here = (self.scene.position, self.scene.pk) if self.scene else (0, 0)
        return next((scene for scene in self.scenes if (scene.position, scene.pk) > here), None)

    @cached_property
    def tests(self) -> list[Prop]:
        return self._props(self.scene.tests.all()) if self.scene else []

    @cached_property
    def loot(self) -> list[Prop]:
        return self._props(self.scene.loot.all()) if self.scene else []

    @cached_property
    def armoury(self) -> list[Prop]:
        return self._props(self._campaign.stock.filter(scene=None))

    @cached_property
    def handouts(self) -> list[Handout]:
        return list(self._campaign.handouts.filter(self._at_hand).defer("text"))

    @cached_property
    def fights(self) -> list[Fight]:
        rows = self._campaign.encounters.filter(self._at_hand)
        return [
            self._fight(row) for row in rows.prefetch_related("foes__kind", "bears__kind", "bears__items")
        ]

    def fights_to_come(self, game: Game) -> list[Fight]:
        return [
            fight for fight in self.fights if fight.row.scene_id and fight.ids and not fight.was_met(game)
        ]

    @property
    def _at_hand(self) -> Q:
        return Q(scene=None) | Q(scene=self.scene)

    def _uses(self, key: str) -> tuple[int, str]:
        return self._used[key], self._table.prompt(self._used[key], Audience.GM)

    def _props(self, rows: QuerySet[Any]) -> list[Prop]:
        return [Prop(row, *self._uses(row.key)) for row in rows]

    def _fight(self, row: Encounter) -> Fight:
        kinds = Counter(str(foes.kind) for foes in row.foes.all() for _ in range(foes.count))
        foes = ", ".join(
            [*map(str, row.bears.all()), *(f"{count} × {kind}" for kind, count in kinds.items())]
        )
        bears = [bear for bear, _ in row.line_up()]
        sheets = [(bear.full, bear.skills, bear.items, bear.hidden) for bear in bears]
        version = zlib.crc32(repr((row.ambush, sheets)).encode())
        return Fight(row, *self._uses(row.key), foes, frozenset(bear.id for bear in bears), version)


@dataclass(frozen=True)
class Face:
    """An agent who can be asked for a test, or given something."""

    id: str
    name: str
    picture: str
    percent: int | None = None


@dataclass(frozen=True)
class Cues:
    """The part of the GM's script that follows the game."""

    fighting: bool
    agents: list[Face]
    tests: list[tuple[Prop, list[Face]]]
    met: list[Fight]
    to_come: list[Fight]
    may_rest: bool


def cues_of(table: Table, plot: Plot) -> Cues:
    game = table.game
    fighting = game.encounter is not None
    agents = [(one, Face(one.id, one.name, picture_of(table, one))) for one in game.standing(Side.AGENTS)]

    def candidates(test: PlannedTest) -> list[Face]:
        # Mid-fight every wound would redraw the script, and only a player can say which item serves.
        if fighting or test.needs:
            return [face for _, face in agents]
        return [
            replace(face, percent=round(100 * chance_if_called(game, agent, test.as_call())))
            for agent, face in agents
        ]

    return Cues(
        fighting=fighting,
        agents=[face for _, face in agents],
        tests=[(prop, candidates(prop.row)) for prop in plot.tests],
        met=[fight for fight in plot.fights if fight.was_met(game)],
        to_come=plot.fights_to_come(game),
        may_rest=not fighting and any(one.hurt for one in game.side(Side.AGENTS)),
    )
