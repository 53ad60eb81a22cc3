"""A character's whole file: stats, skills and items."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from rules.bears.gear import Item
from rules.bears.sheet import Character, Ruling
from rules.bears.stats import Stat
from rules.wording.bears import ruling_terms, stat_name
from vtt.table.state import TableState


class StatLine(NamedTuple):
    key: str
    now: int
    full: int
    skill: str

    @property
    def name(self) -> str:
        return stat_name(Stat(self.key))

    @property
    def values(self) -> range:
        return range(self.full + 1)


@dataclass(frozen=True)
class Sheet:
    id: str
    name: str
    picture: str
    kind: StrOrPromise
    player: str
    stats: tuple[StatLine, ...]
    items: tuple[Item, ...]
    out: bool
    hidden: bool
    edge: int
    ruling: str

    @property
    def has_kit(self) -> bool:
        return bool(self.items) or any(stat.skill for stat in self.stats)


def stat_lines(character: Character) -> tuple[StatLine, ...]:
    return tuple(
        StatLine(str(stat), character.stats[stat], full, character.skills.get(stat, ""))
        for stat, full in character.full.items()
    )


def ruling_of(character: Character) -> str:
    ruling = character.now.ruling
    return "" if ruling == Ruling() else ruling_terms(asdict(ruling))


def sheet_of(table: TableState, character: Character) -> Sheet:
    player = table.player_of(character)
    return Sheet(
        id=character.id,
        name=character.name,
        picture=table.picture_of(character),
        kind=table.roles[character.id].kind_label,
        player=player.name if player else "",
        stats=stat_lines(character),
        items=character.items,
        out=character.out,
        hidden=character.hidden,
        edge=character.now.edge,
        ruling=ruling_of(character),
    )
