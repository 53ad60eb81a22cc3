"""The scene, and for the GM, what was prepared for it."""

import zlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from vtt.campaigns.models import Encounter, Handout, Scene
from vtt.rooms.viewers import Audience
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
    version: int  # changes when its forecast would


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
        sheets = [(bear.full, bear.skills, bear.items, bear.hidden) for bear, _ in row.line_up()]
        return Fight(row, *self._uses(row.key), foes, zlib.crc32(repr((row.ambush, sheets)).encode()))
