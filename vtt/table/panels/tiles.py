"""The rows of faces above and below the stage. A tile is three panels, so that a move sends only a part."""

from collections.abc import Set
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.bears.sheet import Character
from vtt.table.panels.sheets import ruling_of
from vtt.table.state import TableState


class Likeness(NamedTuple):
    id: str
    name: str
    is_foe: bool
    picture: str
    body: str
    has_photo: bool


class Mark(NamedTuple):
    """Something that is true of a character for now. The stage shows it on their figure too."""

    kind: str
    sign: str
    words: str


def likeness_of(table: TableState, character: Character) -> Likeness:
    return Likeness(
        character.id,
        character.name,
        character.kind is not None,
        table.picture_of(character),
        table.body_of(character),
        table.has_photo(character),
    )


def marks_of(table: TableState, character: Character, to_act: Set[str], present: Set[str]) -> list[Mark]:
    """`to_act` holds the ids of characters, and `present` those of viewers."""
    marks, edge = [], character.now.edge
    if character.id in to_act:
        marks.append(Mark("to-act", "▶", _("To act")))
    if edge:
        marks.append(Mark("edge", f"+{edge}", _("+%(edge)s next test") % {"edge": edge}))
    if ruling := ruling_of(character):
        marks.append(Mark("ruling", "§", _("Next test: %(ruling)s.") % {"ruling": ruling}))
    if character.hidden:
        marks.append(Mark("lurking", "?", _("Hidden")))
    if (player := table.player_of(character)) and player.viewer_id not in present:
        marks.append(Mark("away", "z", _("away")))
    return marks
