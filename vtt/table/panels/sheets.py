"""A character's whole file: stats, skills and items."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.bears.gear import Item
from rules.bears.kinds import KINDS, PERSON, Kind
from rules.bears.sheet import Character, Side
from rules.bears.stats import Stat
from rules.wording.bears import stat_name
from vtt.campaigns.models.cast import STANDARD_KINDS
from vtt.table.panels.marks import Mark, marks_on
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
    kind: str
    player: str
    stats: tuple[StatLine, ...]
    items: tuple[Item, ...]
    out: bool
    hidden: bool
    marks: tuple[Mark, ...]

    @property
    def has_kit(self) -> bool:
        return bool(self.items) or any(stat.skill for stat in self.stats)


def stat_lines(character: Character) -> tuple[StatLine, ...]:
    return tuple(
        StatLine(str(stat), character.stats[stat], full, character.skills.get(stat, ""))
        for stat, full in character.full.items()
    )


def known_stats(table: TableState, character: Character) -> tuple[StatLine, ...]:
    return () if _is_stand_in(table, character) else stat_lines(character)


def sheet_of(table: TableState, character: Character) -> Sheet:
    player = table.player_of(character)
    return Sheet(
        id=character.id,
        name=character.name,
        picture=table.picture_of(character),
        kind=_description(table, character),
        player=player.name if player else "",
        stats=known_stats(table, character),
        items=character.items,
        out=character.out,
        hidden=character.hidden,
        marks=tuple(marks_on(character)),
    )


def _is_stand_in(table: TableState, character: Character) -> bool:
    """The players' game has a made-up sheet for somebody who is masked, which must never be drawn."""
    return character.masked and character is not table.game.find(character.id)


def _description(table: TableState, character: Character) -> str:
    if character.kind is None:
        return ""
    side = {Side.AGENTS: _("Ally"), Side.NEITHER: _("Bystander")}.get(character.side, "")
    if _is_stand_in(table, character):
        return side or _("Nothing on file")
    name = _kind_name(character.kind)
    return f"{name} · {side}" if side else name


def _kind_name(kind: Kind) -> str:
    if kind == PERSON:
        return _("Person")
    return str(STANDARD_KINDS[kind.name]) if kind in KINDS.values() else kind.name
