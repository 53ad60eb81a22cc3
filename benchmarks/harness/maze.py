"""A campaign archive with a map of 200 tokens and 2,000 wall segments, under fog that lifts by sight."""

import io
import json
import random
import zipfile

from benchmarks.harness.server import Bearpit
from benchmarks.harness.table import Table, Token

SIDE, WALLS = 60, 2000
AGENTS, BEARS, PROPS = 6, 34, 160


def open_maze(server: Bearpit) -> tuple[Table, Token]:
    """With the first player's token, which is in the top left corner and has a clear walk along the top."""
    chance = random.Random(1)

    def anywhere() -> dict[str, float]:
        return {"x": chance.randrange(SIDE) + 0.5, "y": chance.randrange(SIDE) + 0.5}

    corners = [(chance.uniform(0, SIDE), chance.uniform(2, SIDE)) for _ in range(WALLS)]
    walls = [[x, y, x + chance.uniform(-0.7, 0.7), y + chance.uniform(-0.7, 0.7)] for x, y in corners]
    places = [{"x": 0.5, "y": 0.5}, *(anywhere() for _ in range(1, AGENTS))]
    tokens: list[object] = [{"bear": number + 1, **anywhere()} for number in range(BEARS)]
    tokens += [{"art": "crate", **anywhere()} for _ in range(PROPS)]
    map = {"width": 100 * SIDE, "height": 100 * SIDE, "square": 100, "fog": "sight"}
    bears = [{"id": f"b{n}", "name": f"Bear {n}", "kind": "basic", "at_table": True} for n in range(BEARS)]
    campaign = {"name": "Maze", "bears": bears, "scenes": [{"title": "Maze", "current": True}]}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("campaign.json", json.dumps({"format": "bearpit-campaign", "version": 1} | campaign))
        archive.writestr("sections/maps/scene-1.json", json.dumps(map | {"walls": walls, "tokens": tokens}))

    table = Table([server], AGENTS, file.getvalue())
    own = [table.token_of(player) for player in table.players]
    for token, place in zip(own, places, strict=True):
        table.gm.post(table.action("move-token").path, token | {"points": "{x} {y}".format(**place)})
    return table, own[0]
