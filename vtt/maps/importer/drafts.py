"""Maps that are ready for a scene, but not saved. Reading a file is slow: do it outside any transaction."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.refusal import Refusal
from vtt.core import process_pool
from vtt.maps.importer import uvtt
from vtt.maps.importer.grids import guess_square, scale_plan
from vtt.maps.importer.pictures import take_picture
from vtt.maps.importer.uvtt_picture import unpack
from vtt.maps.models import BLANK_SQUARE, Map


@dataclass(frozen=True)
class Draft:
    map: Map
    warnings: list[Refusal] = field(default_factory=list)
    grid_is_a_guess: bool = False


@dataclass(frozen=True)
class Choices:
    """What a Universal VTT file leaves to its reader."""

    open_portals: str = "doors"  # or "windows". With neither, a file that has any is refused, so as to ask.
    with_objects: bool = True


def blank(columns: int, rows: int) -> Draft:
    return Draft(_entered_from_the_left(Map(width=columns * BLANK_SQUARE, height=rows * BLANK_SQUARE)))


def from_file(source: Path, file_name: str, choices: Choices) -> Draft:
    """Its contents say what it is. Its name only hints at the grid."""
    with source.open("rb") as file:
        start = file.read(1024)
    if not start:
        raise Refusal("empty", "That file is empty.")
    if uvtt.looks_like_one(start):
        return from_uvtt(source, choices)
    picture = take_picture(source)
    square = guess_square(file_name, picture.width, picture.height)
    map = Map(
        picture=picture.name,
        width=picture.width,
        height=picture.height,
        square=square,
        backing=picture.backing,
    )
    return Draft(_entered_from_the_left(map), grid_is_a_guess=True)


def from_uvtt(source: Path, choices: Choices) -> Draft:
    with TemporaryDirectory(prefix="bearpit-map-") as scratch:
        picture_file = Path(scratch) / "picture"
        unpacked = process_pool.run(unpack, source, picture_file, choices.with_objects)
        plan = unpacked.plan
        map = blank(plan.columns, plan.rows).map
        map.walls, map.doors = [*plan.walls, *plan.objects], plan.doors
        _sort_open_portals(map, choices.open_portals)
        map.start_x, map.start_y = unpacked.start
        if unpacked.square:
            picture = take_picture(picture_file)
            map.picture, map.width, map.height = picture.name, picture.width, picture.height
            map.backing = picture.backing
            map.square, down = unpacked.square
            if down != map.square:
                scale_plan(map, 1, down / map.square)
    map.grid_x, map.grid_y = (-value % 1 * map.square for value in plan.origin)
    map.start_x, map.start_y = map.snapped(map.start_x, map.start_y)
    map.fog = Map.Fog.SIGHT if map.walls or map.doors else Map.Fog.OFF
    return Draft(map, plan.warnings)


def _sort_open_portals(map: Map, into: str) -> None:
    """Dungeondraft writes a window just as other programs write an open door."""
    lines = [door["line"] for door in map.doors if not door["closed"]]
    if into == "windows":
        map.windows, map.doors = lines, [door for door in map.doors if door["closed"]]
    elif lines and into != "doors":
        raise Refusal("open_portals", "Openings that the file doesn't explain: %(count)s.", count=len(lines))


def _entered_from_the_left(map: Map) -> Map:
    map.start_x, map.start_y = map.snapped(1.5, map.rows / 2)
    return map
