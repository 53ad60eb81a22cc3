"""A board as the layers of a page. Each layer is a panel, so a move sends only the few that it changes."""

import zlib

from rules.bears.game import Game
from vtt.maps import tiles
from vtt.maps.models import Map
from vtt.maps.pieces import Piece, pieces
from vtt.maps.snapshot import BoardSnapshot
from vtt.rooms.panel_cache import render_panel
from vtt.rooms.room_types import Panels
from vtt.rooms.viewers import Audience

TOKEN_LAYERS = [f"tokens{number}" for number in range(12)]
LAYERS = ["ground", "ink", "fog", "walls", *TOKEN_LAYERS]


def board_panels(board: BoardSnapshot | None, game: Game, audience: Audience) -> Panels:
    panels: Panels = dict.fromkeys([*LAYERS, "maptools"], "")
    if board is None:
        return panels
    map, frame, is_gm = board.ground, board.ground.frame, audience.sees_secrets
    versions = "" if is_gm else board.tile_versions
    panels["ground"] = render_panel(
        "maps/ground.html", map=map, is_gm=is_gm, side=tiles.SIDE, versions=versions
    )
    panels["maptools"] = render_panel("maps/tools.html", map=map, audience=audience.value, is_gm=is_gm)
    if strokes := [(one.ink, one.path) for one in board.strokes if is_gm or one.seen]:
        panels["ink"] = render_panel("maps/ink.html", frame=frame, strokes=strokes)
    if map.fog != Map.Fog.OFF:
        panels["fog"] = render_panel(
            "maps/fog.html", map=map, stamp=board.explored_stamp, sights=board.sights
        )
    if is_gm:
        panels["walls"] = render_panel("maps/walls.html", frame=frame, walls=board.walls)
    layers: dict[str, list[Piece]] = {}
    for piece in pieces(board, game, is_gm):
        # Props lie under everyone.
        number = 0 if piece.sort == "prop" else 1 + zlib.crc32(piece.key.encode()) % (len(TOKEN_LAYERS) - 1)
        layers.setdefault(TOKEN_LAYERS[number], []).append(piece)
    return panels | {
        name: render_panel("maps/tokens.html", frame=frame, pieces=layer) for name, layer in layers.items()
    }
