from django import forms

from vtt.maps.board import Board
from vtt.maps.fields import PointsField
from vtt.maps.models import Map
from vtt.maps.room_types import BoardRoom, MapForm, map_action
from vtt.rooms.actions import Fields
from vtt.rooms.viewers import GM, Viewer

BRUSH_WIDTH = 1.5


class FogKindForm(MapForm):
    fog = forms.ChoiceField(choices=Map.Fog.choices)


class AllFogForm(MapForm):
    lift = forms.BooleanField(required=False)


class FogForm(AllFogForm):
    points = PointsField()
    box = forms.BooleanField(required=False)


@map_action("fog-kind", GM, FogKindForm)
def choose_the_kind(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    board.map.fog = fields["fog"]
    board.map.save(update_fields=["fog"])


@map_action("fog", GM, FogForm)
def paint(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    points, lift = fields["points"], fields["lift"]
    explored = board.explored
    board.keep_explored(
        explored.with_box(points, lift) if fields["box"] else explored.with_stroke(points, BRUSH_WIDTH, lift)
    )


@map_action("all-fog", GM, AllFogForm)
def paint_everything(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    corners = [(0, 0), (board.map.columns, board.map.rows)]
    board.keep_explored(board.explored.with_box(corners, fields["lift"]))
