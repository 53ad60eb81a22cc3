"""A board as one frozen value, with what the party can see already worked out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from vtt.campaigns.models import Play
from vtt.campaigns.stored_game import Role
from vtt.maps import tiles
from vtt.maps.board import Board, Preview, Stamped
from vtt.maps.models import Map, Token
from vtt.maps.sight import Sight
from vtt.rooms.snapshots import copy_of

Owner = tuple[int | None, int | None, int]  # a token's character, or its row of foes and number


@dataclass(frozen=True)
class Ground:
    key: str
    picture: str
    backing: str
    width: int
    height: int
    top: int  # the level at which the picture is one tile
    columns: float
    rows: float
    frame: str  # for SVG's viewBox
    offset: str
    shows_grid: bool
    start_x: float
    start_y: float
    fog: str
    walls_hold: bool


@dataclass(frozen=True)
class PlannedFoe:
    names: Mapping[str, str]  # by language, since a made-up name is made in the reader's
    art: str
    photo: str


class Placed(NamedTuple):
    """A token. It is a character's if it has `who`, kept for a foe to come if `planned`, or else a prop."""

    key: str
    x: float
    y: float
    size: int
    upload: str
    art: str
    name: str
    seen: bool  # by the players
    who: str = ""
    planned: PlannedFoe | None = None


@dataclass(frozen=True)
class Stroke:
    ink: str
    path: str
    by_gm: bool
    points: Sequence[Sequence[float]] = field(repr=False)
    seen: bool = True


@dataclass(frozen=True)
class WallPaths:
    lines: str
    windows: str
    doors: tuple[tuple[str, str, bool], ...]  # the path, its middle, and whether it is closed


@dataclass(frozen=True)
class BoardSnapshot:
    ground: Ground
    walls: WallPaths
    strokes: tuple[Stroke, ...]
    tokens: tuple[Placed, ...]
    sights: tuple[str, ...]  # outlines
    explored_stamp: str
    tile_versions: str
    walls_stamp: str
    sketch_version: int  # 0 if players have no walls to be drawn
    preview: "BoardSnapshot | None" = None  # what the GM is shown instead, until the party comes on


def snapshot_of(board: Board, before: BoardSnapshot | None = None) -> BoardSnapshot:
    """Given `before`, only tokens and doors have changed since, so drawings and encounters aren't read."""
    map = board.map
    is_fogged = map.fog != Map.Fog.OFF
    strokes = before.strokes if before else tuple(_strokes(map))
    if is_fogged:
        strokes = tuple(replace(one, seen=_is_seen(board, one)) for one in strokes)
    ground = copy_of(
        map,
        Ground,
        top=tiles.Pyramid(map.width, map.height).top,
        frame=f"0 0 {_number(map.columns)} {_number(map.rows)}",
        offset=" ".join(_number(part) for part in map.grid_offset),
        fog=str(map.fog),
    )
    snapshot = BoardSnapshot(
        ground,
        _wall_paths(board.walls),
        strokes,
        tuple(_tokens(board, before)),
        tuple(_outline(sight) for sight in board.sights),
        map.explored_stamp,
        " ".join(str(one) for one in board.tile_versions) if is_fogged else "",
        map.walls_stamp,
        0 if map.picture else board.sketch_version,
    )
    if map.fog == Map.Fog.SIGHT and not snapshot.sights:
        return replace(snapshot, preview=snapshot_of(Preview(board), snapshot))
    return snapshot


def _strokes(map: Map) -> Iterator[Stroke]:
    return (Stroke(one.ink, _path(one.points), one.by_gm, one.points) for one in map.drawings.all())


def _is_seen(board: Board, stroke: Stroke) -> bool:
    """What the GM has drawn in the fog stays there until all of it has been explored."""
    explored = board.explored
    return not stroke.by_gm or all(explored.has(x, y) for x, y in stroke.points)


def _tokens(board: Board, before: BoardSnapshot | None) -> Iterator[Placed]:
    waiting = [token for token in board.tokens if not token.art and token.character_id not in board.figures]
    planned = {one.key: one.planned for one in before.tokens} if before else _planned(board, waiting)
    for token in waiting:
        if foe := planned.get(token.key):
            upload = token.picture or foe.photo
            yield Placed(token.key, token.x, token.y, token.size, upload, foe.art, "", False, planned=foe)
    seen = {token.key for token in board.shows(board.tokens)}
    for token in board.tokens:
        place = token.key, token.x, token.y, token.size, board.upload_of(token)
        if figure := board.figures.get(token.character_id):
            yield Placed(*place, figure.picture, figure.sheet.name, token.key in seen, figure.sheet.id)
        elif token.art:
            yield Placed(*place, f"props/{token.art}", token.name, token.key in seen)


def _planned(board: Board, waiting: list[Token]) -> dict[str, PlannedFoe | None]:
    """By token: the foes of the scene's encounters that haven't been started."""
    if not waiting:
        return {}
    used = Play.objects.get(campaign__scenes=board.map.scene_id).used if board.live else []
    encounters = board.map.scene.encounters.exclude(key__in=used)
    foes: dict[Owner, PlannedFoe] = {}
    for encounter in encounters.prefetch_related("foes__kind", "bears__kind", "bears__items"):
        owners: dict[str, Owner] = {bear.key: (bear.pk, None, 0) for bear in encounter.bears.all()}
        owners |= {id: (None, row.pk, n) for row in encounter.foes.all() for n, id in enumerate(row.ids)}
        roles = {bear.key: Role.of(bear) for bear in encounter.bears.all()}
        names: dict[str, dict[str, str]] = {id: {} for id in owners}
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                for bear, kind in encounter.line_up():
                    names[bear.id][language] = bear.name
                    look = roles.get(bear.id) or kind
                    foes[owners[bear.id]] = PlannedFoe(names[bear.id], look.picture, look.photo)
    return {token.key: foes.get((token.character_id, token.foes_id, token.number)) for token in waiting}


@lru_cache(maxsize=32)
def _wall_paths(walls: Stamped) -> WallPaths:
    doors = ((door["line"], door["closed"]) for door in walls.map.doors)
    return WallPaths(
        "".join(_path([wall[:2], wall[2:]]) for wall in walls.map.walls),
        "".join(_path([window[:2], window[2:]]) for window in walls.map.windows),
        tuple((_path([line[:2], line[2:]]), _middle(line), closed) for line, closed in doors),
    )


@lru_cache(maxsize=256)
def _outline(sight: Sight) -> str:
    return _path(sight.outline)


def _path(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _middle(line: Sequence[float]) -> str:
    return f"{_number((line[0] + line[2]) / 2)} {_number((line[1] + line[3]) / 2)}"


def _number(value: float) -> str:
    return f"{round(value, 3):g}"
