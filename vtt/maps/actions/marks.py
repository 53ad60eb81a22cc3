"""Drawing and pointing."""

from collections.abc import Iterator

from django import forms

from rules.refusal import Refusal
from vtt.maps import limits
from vtt.maps.actions.walls import StrokeForm, touched
from vtt.maps.board import Board
from vtt.maps.fields import PointsField, is_coordinate
from vtt.maps.models import INKS
from vtt.maps.room_types import SEATED, BoardRoom, MapForm, map_action
from vtt.rooms.actions import Fields
from vtt.rooms.realtime.ephemeral import Data, Relay, ephemeral
from vtt.rooms.viewers import Audience, Viewer

PING_SECONDS = 0.3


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
