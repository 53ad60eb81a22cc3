"""The rows of faces above and below the stage. A tile is three panels, so that a move sends only a part."""

from collections.abc import Set
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.bears.sheet import Character, Side
from vtt.table.panels.marks import Mark, marks_on
from vtt.table.state import TableState


class Likeness(NamedTuple):
    id: str
    name: str
    is_foe: bool
    picture: str
    body: str
    has_photo: bool


def likeness_of(table: TableState, character: Character) -> Likeness:
    return Likeness(
        character.id,
        character.name,
        character.side is Side.BEARS,
        table.picture_of(character),
        table.body_of(character),
        table.has_photo(character),
    )


def marks_of(table: TableState, character: Character, to_act: Set[str], present: Set[str]) -> list[Mark]:
    """`to_act` holds the ids of characters, and `present` those of viewers."""
    marks = [Mark("to-act", "▶", _("To act"))] if character.id in to_act else []
    marks += marks_on(character)
    if (player := table.player_of(character)) and player.viewer_id not in present:
        marks.append(Mark("away", "z", _("away")))
    return marks
