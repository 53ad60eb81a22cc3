"""Drawing, pointing and measuring."""

import math
from collections.abc import Iterator

from django import forms

from rules.refusal import Refusal
from vtt.maps import limits
from vtt.maps.actions.tokens import DRAG_SECONDS
from vtt.maps.actions.walls import StrokeForm, touched
from vtt.maps.board import Board
from vtt.maps.fields import Point, PointsField, is_coordinate
from vtt.maps.models import INKS, Map
from vtt.maps.room_types import SEATED, BoardRoom, MapForm, map_action
from vtt.rooms.actions import Fields
from vtt.rooms.realtime.ephemeral import Data, Relay, ephemeral
from vtt.rooms.viewers import GM, Audience, Viewer

PING_SECONDS = 0.3
RULER_ENDS = ("from_x", "from_y", "x", "y")
RULER_REACH = 0.25  # an end this near a token's rim points at it


class DrawForm(MapForm):
    points = PointsField(fewest=2)
    ink = forms.ChoiceField(choices=list(INKS.items()))


@map_action("draw", SEATED, DrawForm)
def draw(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    drawings = board.map.drawings
    if drawings.count() >= limits.DRAWINGS:
        raise Refusal(
            "too_much_ink", "A map holds %(most)s strokes at most. Rub some out.", most=limits.DRAWINGS
        )
    drawings.create(
        author=by.id, by_gm=by.audience is Audience.GM, ink=fields["ink"], points=fields["points"]
    )


@map_action("erase", SEATED, StrokeForm)
def erase(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    """Players rub out their own drawings, and the GM anyone's."""
    drawings = board.map.drawings
    own = list(drawings.all() if by.audience is Audience.GM else drawings.filter(author=by.id))
    gone = touched(fields["points"], [drawing.points for drawing in own])
    drawings.filter(
        pk__in=[drawing.pk for drawing, is_gone in zip(own, gone, strict=True) if is_gone]
    ).delete()


@ephemeral(BoardRoom, "ping", PING_SECONDS)  # type: ignore[type-abstract]
def ping(room_type: BoardRoom, batch: list[tuple[Viewer, Data]]) -> Iterator[Relay]:
    for by, data in dict(batch).items():
        if by.id and all(is_coordinate(data.get(axis)) for axis in "xy"):
            yield Relay({"name": "ping", "x": data["x"], "y": data["y"], "by": by.name})


@ephemeral(BoardRoom, "ruler", DRAG_SECONDS)  # type: ignore[type-abstract]
def ruler(room_type: BoardRoom, batch: list[tuple[Viewer, Data]]) -> Iterator[Relay]:
    """Players get the GM's only once it is let go: one that they followed would stop short of a secret."""
    for by, data in dict(batch).items():
        ends, page = [data.get(name) for name in RULER_ENDS], data.get("page")
        if by.id and all(map(is_coordinate, ends)) and isinstance(page, int):
            is_open = by.audience is not Audience.GM or (
                data.get("done") is True and _gives_nothing_away(room_type.board, data)
            )
            told = {"name": "ruler", "by": by.name, "page": page} | dict(zip(RULER_ENDS, ends, strict=True))
            yield Relay(told, tuple(Audience) if is_open else GM)


def _gives_nothing_away(board: Board | None, ruler: Data) -> bool:
    """Whether both ends are on explored ground, and on no token that players lack."""
    if board is None:
        return False
    ends: list[Point] = [(ruler["from_x"], ruler["from_y"]), (ruler["x"], ruler["y"])]
    if board.map.fog != Map.Fog.OFF and not all(board.explored.has(*end) for end in ends):
        return False
    under = [
        token
        for token in board.tokens
        if any(math.dist(end, (token.x, token.y)) <= token.size / 2 + RULER_REACH for end in ends)
    ]
    return len(board.shows(under)) == len(under)
