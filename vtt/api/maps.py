"""The open scene's map as data. Its tokens come from `pieces`, as a page's do."""

import math

from rules.refusal import Refusal
from vtt.api.schemas import Answer
from vtt.maps.panels import pieces
from vtt.maps.snapshot import snapshot_of
from vtt.rooms.viewers import Audience
from vtt.table.room_type import TableRoom


class MapToken(Answer):
    id: str
    character: str | None
    """The id of its sheet, or null for a prop."""
    x: float
    """Of its centre, in squares from the left."""
    y: float
    """Of its centre, in squares from the top."""
    size: int
    """How many squares it is across."""


class Map(Answer):
    columns: int
    """A part of a square counts as one."""
    rows: int
    tokens: list[MapToken]


def map_of(room_type: TableRoom, audience: Audience) -> Map:
    """Places kept for foes who have yet to come on are left out: they are neither characters nor props."""
    board = room_type.board
    if board is None:
        raise Refusal("not_found", "No map is open at this table.")
    return Map(
        columns=math.ceil(round(board.map.columns, 3)),
        rows=math.ceil(round(board.map.rows, 3)),
        tokens=[
            MapToken(id=piece.key, character=piece.who or None, x=piece.x, y=piece.y, size=piece.size)
            for piece in pieces(snapshot_of(board), room_type.table.game, audience.sees_secrets)
            if not piece.planned
        ],
    )
