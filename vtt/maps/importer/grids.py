"""Guessing the size of a picture's squares, and rescaling what is on a map when its squares change."""

import re

from vtt.maps import limits
from vtt.maps.models import Drawing, Map, Token

USUAL_SQUARES = (140, 70, 100, 128, 256, 200, 150, 72, 50)  # in pixels, as mapmakers export them
USUAL_COUNTS = range(8, 81)
FALLBACK_COUNT = 30
SHAPE_TOLERANCE = 0.03
_COUNTS = re.compile(r"(?<!\d)(\d{1,3}) ?[x×х] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_DENSITY = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)", re.IGNORECASE)


def guess_square(file_name: str, width: int, height: int) -> float:
    """From a name such as `inn_22x16.jpg` or `inn 70ppi.png`, or else from what divides both sides."""
    longest = max(width, height)
    counted = [
        width / int(columns)
        for pair in _COUNTS.findall(file_name)
        for columns, rows in (pair, pair[::-1])
        if abs(int(columns) * height - int(rows) * width) < SHAPE_TOLERANCE * int(rows) * width
        if int(columns) != width
    ]
    stated = [int(pixels) for pixels in _DENSITY.findall(file_name)]
    usual = [
        one for one in USUAL_SQUARES if not (width % one or height % one) and longest // one in USUAL_COUNTS
    ]
    fitting = (one for one in (*counted, *stated, *usual) if fits(one, width, height))
    return next(fitting, min(longest / FALLBACK_COUNT, max(min(width, height), longest / limits.SIDE)))


def fits(square: float, width: int, height: float) -> bool:
    return max(width, height) / limits.SIDE <= square <= max(width, height)


PLACES = 4


def scale_plan(map: Map, across: float, down: float) -> None:
    """The walls, doors, windows and the spawn point. The map isn't saved."""
    map.walls = [_scaled(wall, across, down) for wall in map.walls]
    map.windows = [_scaled(window, across, down) for window in map.windows]
    map.doors = [door | {"line": _scaled(door["line"], across, down)} for door in map.doors]
    map.start_x, map.start_y = _on(map, *_scaled([map.start_x, map.start_y], across, down))


def scale_contents(map: Map, across: float, down: float) -> None:
    """The tokens and the drawings, which are saved."""
    tokens, drawings = list(map.tokens.all()), list(map.drawings.all())
    for token in tokens:
        token.x, token.y = _on(map, *_scaled([token.x, token.y], across, down))
    for drawing in drawings:
        drawing.points = [_scaled(point, across, down) for point in drawing.points]
    Token.objects.bulk_update(tokens, ["x", "y"])
    Drawing.objects.bulk_update(drawings, ["points"])


def _scaled(pairs: list[float], across: float, down: float) -> list[float]:
    return [round(value * (down if index % 2 else across), PLACES) for index, value in enumerate(pairs)]


def _on(map: Map, x: float, y: float) -> tuple[float, float]:
    return (x, y) if x < map.columns and y < map.rows else map.snapped(x, y)
