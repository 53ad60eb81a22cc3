import math
from collections.abc import Sequence
from typing import Any

import shapely
from django import forms

from rules.refusal import Refusal
from vtt.maps import limits
from vtt.maps.board import Board
from vtt.maps.fields import Point, PointsField
from vtt.maps.room_types import BoardRoom, MapForm, map_action
from vtt.rooms.actions import Fields
from vtt.rooms.viewers import GM, Viewer

RUBBER = 0.3  # how near a stroke has to come to a line to rub it out
DOOR_REACH = 0.05


class LineForm(MapForm):
    points = PointsField(fewest=2, most=2)
    sort = forms.ChoiceField(choices=[(it, it) for it in ("wall", "door", "window")], required=False)


class StrokeForm(MapForm):
    points = PointsField()


class DoorForm(MapForm):
    points = PointsField(most=1)
    closed = forms.BooleanField(required=False)


class HoldForm(MapForm):
    hold = forms.BooleanField(required=False)


def touched(stroke: Sequence[Point], lines: Sequence[Sequence[Sequence[float]]]) -> list[bool]:
    rubber = _shape(stroke)
    shapely.prepare(rubber)
    return [rubber.dwithin(_shape(line), RUBBER) for line in lines]


def _shape(points: Sequence[Sequence[float]]) -> shapely.Geometry:
    """Shapely finds nothing near a line of zero length, so that becomes a point."""
    line = shapely.LineString([*points, points[-1]])
    return line if line.length else shapely.Point(points[0])


@map_action("add-wall", GM, LineForm)
def add_wall(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    map, (start, end) = board.map, fields["points"]
    if start == end:
        raise Refusal("no_length", "Drag from one end of it to the other.")
    if len(map.walls) + len(map.doors) + len(map.windows) >= limits.WALLS:
        raise Refusal("too_many_walls", "A map holds %(most)s wall segments at most.", most=limits.WALLS)
    if fields["sort"] == "door":
        map.doors = [*map.doors, {"line": [*start, *end], "closed": True}]
    elif fields["sort"] == "window":
        map.windows = [*map.windows, [*start, *end]]
    else:
        map.walls = [*map.walls, [*start, *end]]
    board.keep_walls()


@map_action("remove-walls", GM, StrokeForm)
def remove_walls(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    map = board.map

    def left(things: list[Any], lines: list[list[float]]) -> list[Any]:
        gone = touched(fields["points"], [(line[:2], line[2:]) for line in lines])
        return [thing for thing, is_gone in zip(things, gone, strict=True) if not is_gone]

    map.walls, map.windows = left(map.walls, map.walls), left(map.windows, map.windows)
    map.doors = left(map.doors, [door["line"] for door in map.doors])
    board.keep_walls()


@map_action("walls-hold", GM, HoldForm)
def let_walls_hold(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    board.map.walls_hold = fields["hold"]
    board.map.save(update_fields=["walls_hold"])


@map_action("door", GM, DoorForm, is_move=True)
def swing(room_type: BoardRoom, board: Board, by: Viewer, fields: Fields) -> None:
    """A door is known by its middle, which unlike its place in the list outlasts the removal of another."""

    def is_meant(line: list[float]) -> bool:
        middle = (line[0] + line[2]) / 2, (line[1] + line[3]) / 2
        return math.dist(middle, fields["points"][0]) < DOOR_REACH

    doors = board.map.doors
    if not any(is_meant(door["line"]) for door in doors):
        raise Refusal("no_door", "That door is no longer there.")
    board.map.doors = [
        door | {"closed": fields["closed"]} if is_meant(door["line"]) else door for door in doors
    ]
    board.keep_walls()
