"""A board as the layers of a page. Each layer is a panel, so a move sends only the few that it changes."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from vtt.maps import tiles
from vtt.maps.board import Board, Stamped
from vtt.maps.models import INKS, PROPS, Drawing, Map
from vtt.maps.pieces import Piece, label_width, labels, pieces
from vtt.maps.sight import Sight
from vtt.rooms.room_types import Panels, RoomType
from vtt.rooms.viewers import Audience

TOKEN_LAYERS = [f"tokens{number}" for number in range(12)]
LAYERS = ["ground", "ink", "fog", "walls", *TOKEN_LAYERS]


def board_panels(room_type: RoomType, board: Board | None, audience: Audience) -> Panels:
    if board is None:
        return dict.fromkeys([*LAYERS, "maptools"], "")
    map, is_gm, kept = board.map, audience.sees_secrets, room_type.memory.kept
    frame = f"0 0 {_number(map.columns)} {_number(map.rows)}"
    fogged = map.fog != Map.Fog.OFF
    versions = board.tile_versions if fogged and not is_gm else []
    return {
        "ground": kept(
            ("ground", is_gm),
            lambda: _ground(map, frame, is_gm, versions),
            as_of=(map.start_x, map.start_y, versions),
        ),
        "ink": _layer(frame, (_stroke(one) for one in _drawings(board, is_gm))),
        "fog": kept("fog", lambda: _fog(board, frame), as_of=(board.fog, board.sights)) if fogged else "",
        "walls": _walls(board.walls, frame, get_language()) if is_gm else "",
        "maptools": kept(
            ("map's tools", audience), lambda: _tools(map, audience), as_of=(map.fog, map.walls_hold)
        ),
        **_token_layers(pieces(board, is_gm, room_type.memory), frame),
    }


def _ground(map: Map, frame: str, is_gm: bool, versions: list[int]) -> str:
    context = {
        "map": map,
        "frame": frame,
        "is_gm": is_gm,
        "top": tiles.Pyramid(map.width, map.height).top,
        "side": tiles.SIDE,
        "offset": " ".join(_number(part) for part in map.grid_offset),
        "versions": " ".join(str(one) for one in versions),
    }
    return render_to_string("maps/ground.html", context)


def _fog(board: Board, frame: str) -> str:
    sights = [_outline(sight) for sight in board.sights]
    return render_to_string("maps/fog.html", {"map": board.map, "frame": frame, "sights": sights})


def _tools(map: Map, audience: Audience) -> str:
    choices = {"fogs": Map.Fog.choices, "inks": INKS.items(), "props": PROPS.items()}
    context = {"map": map, "audience": audience, "is_gm": audience.sees_secrets, **choices}
    return render_to_string("maps/tools.html", context)


def _drawings(board: Board, is_gm: bool) -> list[Drawing]:
    """What the GM has drawn in the fog stays there until all of it has been explored."""
    if is_gm or board.map.fog == Map.Fog.OFF:
        return board.drawings
    explored = board.explored
    return [one for one in board.drawings if not one.by_gm or all(explored.has(x, y) for x, y in one.points)]


def _token_layers(shown: list[Piece], frame: str) -> Panels:
    layers: dict[str, list[str]] = {name: [] for name in TOKEN_LAYERS}
    label_of, language = labels(piece.name for piece in shown), get_language()
    for piece in shown:
        # Props lie under everyone.
        number = 0 if piece.sort == "prop" else 1 + zlib.crc32(piece.key.encode()) % (len(TOKEN_LAYERS) - 1)
        layers[TOKEN_LAYERS[number]].append(_token(piece, label_of[piece.name], language))
    return {name: _layer(frame, tokens) for name, tokens in layers.items()}


@lru_cache(maxsize=4096)
def _token(piece: Piece, label: str, language: str | None) -> str:
    return render_to_string("maps/token.html", {"piece": piece, "label": label, "width": label_width(label)})


@lru_cache(maxsize=32)
def _walls(walls: Stamped, frame: str, language: str | None) -> str:
    doors = [
        (_path([door["line"][:2], door["line"][2:]]), _middle(door["line"]), door["closed"])
        for door in walls.map.doors
    ]
    lines = "".join(_path([wall[:2], wall[2:]]) for wall in walls.map.walls)
    return render_to_string("maps/walls.html", {"frame": frame, "lines": lines, "doors": doors})


@lru_cache(maxsize=256)
def _outline(sight: Sight) -> str:
    return _path(sight.outline)


def _stroke(drawing: Drawing) -> str:
    return f'<path class="stroke {drawing.ink}" d="{_path(drawing.points)}"/>'


def _layer(frame: str, shapes: Iterable[str]) -> SafeString:
    content = "".join(shapes)
    return mark_safe(content and f'<svg viewBox="{frame}">{content}</svg>')


def _path(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _middle(line: Sequence[float]) -> str:
    return f"{_number((line[0] + line[2]) / 2)} {_number((line[1] + line[3]) / 2)}"


def _number(value: float) -> str:
    return f"{round(value, 3):g}"
