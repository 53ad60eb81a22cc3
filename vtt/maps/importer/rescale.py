"""Everything on a map is measured in squares, so it has to be scaled when the squares change."""

from vtt.maps.models import Drawing, Map, Token

PLACES = 4


def scale_plan(map: Map, across: float, down: float) -> None:
    """The walls, the doors and the spawn point. The map isn't saved."""
    map.walls = [_scaled(wall, across, down) for wall in map.walls]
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
