"""Reads Universal VTT: JSON with a picture in base64, and walls and doors in squares. Imports no Django."""

import base64
import codecs
import json
import math
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypedDict

from rules import json_reader
from rules.refusal import Large, Refusal
from vtt.maps import limits

NEWEST_FORMAT = 1.0
FARTHEST = 10**9
MOST_VALUES = 2_000_000  # room for ten times the walls, most of them outside the picture
PLACES = 6  # subtracting the origin leaves noise, which could push a wall off the picture's edge
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_DATA_URI = re.compile(r"\s*data:[^,]{0,100},")

Point = tuple[float, float]
Line = list[float]


class Door(TypedDict):
    line: Line
    closed: bool


@dataclass(frozen=True)
class Plan:
    """In squares from the picture's top left corner."""

    size: Point
    origin: Point
    pixels_per_square: float | None
    walls: list[Line]
    objects: list[Line]
    doors: list[Door]
    warnings: list[Refusal]  # faults that don't stop the import

    @property
    def columns(self) -> int:
        return math.ceil(self.size[0])

    @property
    def rows(self) -> int:
        return math.ceil(self.size[1])


def looks_like_one(start: bytes) -> bool:
    return _text(start).lstrip().startswith(("{", "["))


def read(data: bytes, with_objects: bool = True) -> tuple[Plan, bytes]:
    """The plan, and the picture's file, which is empty if there is none."""
    document = _document(data)
    resolution = _object(document.get("resolution"), "resolution")
    size = _size(resolution.get("map_size"))
    given = resolution.get("map_origin")
    origin = (0, 0) if given is None else _point(given, "resolution.map_origin")
    pixels = resolution.get("pixels_per_grid")
    if pixels is not None and _number(pixels, "resolution.pixels_per_grid") <= 0:
        raise Refusal("no_size", "%(place)s must be more than 0.", place="resolution.pixels_per_grid")

    every_wall = list(_segments(document, "line_of_sight", origin))
    every_object = list(_segments(document, "objects_line_of_sight", origin)) if with_objects else []
    every_door = list(_doors(document, origin))
    walls = [line for line in every_wall if _touches(line, size)]
    objects = [line for line in every_object if _touches(line, size)]
    doors = [door for door in every_door if _touches(door["line"], size)]
    if (count := len(walls) + len(objects) + len(doors)) > limits.WALLS:
        raise Refusal(
            "too_many_objects" if count - len(objects) <= limits.WALLS else "too_many_walls",
            "This map has %(count)s wall segments and doors. The limit is %(most)s.",
            count=Large(count),
            most=Large(limits.WALLS),
        )

    warnings = list(_format_warnings(document.get("format")))
    lost_walls = len(every_wall) + len(every_object) - len(walls) - len(objects)
    lost_doors = len(every_door) - len(doors)
    if lost_walls or lost_doors:
        warnings.append(
            Refusal(
                "outside",
                "Dropped what lies outside the picture. Wall segments: %(walls)s. Doors: %(doors)s.",
                walls=lost_walls,
                doors=lost_doors,
            )
        )
    if not count:
        warnings.append(Refusal("no_walls", "This map has no walls, so it starts with no fog."))
    return Plan(size, origin, pixels, walls, objects, doors, warnings), _picture(document.get("image"))


def _text(data: bytes) -> str:
    """No text in the file is used, so a name saved in an old encoding needn't stop it."""
    encoding = json.detect_encoding(data)
    if encoding.startswith("utf-8"):  # one emoji would make the whole text four times the size
        return data.removeprefix(codecs.BOM_UTF8).decode("latin-1")
    return data.decode(encoding, errors="replace")


def _document(data: bytes) -> dict[str, Any]:
    try:
        document = json_reader.parse(data, MOST_VALUES, _text, parse_int=float, strict=False)
    except Refusal as refusal:
        if refusal.code == "too_many_values":
            raise Refusal(
                refusal.code,
                "That file is over the limit of %(most)s values. "
                "A map holds %(walls)s wall segments at most.",
                most=Large(MOST_VALUES),
                walls=Large(limits.WALLS),
            ) from refusal
        raise Refusal(
            refusal.code, "That file can't be read as Universal VTT: %(cause)s.", cause=refusal
        ) from refusal
    if not isinstance(document, dict) or "resolution" not in document:
        raise Refusal("not_uvtt", "That isn't a Universal VTT file: it has no “resolution”.")
    return document


def _format_warnings(given: object) -> Iterator[Refusal]:
    try:
        is_known = given is None or float(str(given)) <= NEWEST_FORMAT
    except ValueError:
        is_known = False
    if not is_known:
        yield Refusal("format", "This version of Universal VTT is unfamiliar. Check the walls and doors.")


def _size(given: object) -> Point:
    place = "resolution.map_size"
    columns, rows = (round(side, PLACES) for side in _point(given, place))
    if min(columns, rows) <= 0:
        raise Refusal("no_size", "%(place)s must be more than 0.", place=place)
    if max(columns, rows) > limits.SIDE:
        raise Refusal(
            "too_wide", "%(place)s can be %(most)s squares a side at most.", place=place, most=limits.SIDE
        )
    return columns, rows


def _segments(document: dict[str, Any], key: str, origin: Point) -> Iterator[Line]:
    for number, path in enumerate(_list(document.get(key), key)):
        for start, end in pairwise(_path(path, f"{key}[{number}]", origin)):
            yield [*start, *end]


def _doors(document: dict[str, Any], origin: Point) -> Iterator[Door]:
    for number, portal in enumerate(_list(document.get("portals"), "portals")):
        place = f"portals[{number}]"
        ends = _path(_object(portal, place).get("bounds"), f"{place}.bounds", origin)
        if len(ends) != 2:
            raise Refusal("not_a_line", "%(place)s must be two points.", place=f"{place}.bounds")
        closed = portal.get("closed")
        if closed not in (True, False, None):
            raise Refusal("not_a_switch", "%(place)s must be true or false.", place=f"{place}.closed")
        yield {"line": [*ends[0], *ends[1]], "closed": closed is None or bool(closed)}


def _path(given: object, place: str, origin: Point) -> list[Point]:
    points = (_point(point, f"{place}[{number}]") for number, point in enumerate(_list(given, place)))
    return [(_tidy(x - origin[0]), _tidy(y - origin[1])) for x, y in points]


def _tidy(value: float) -> float:
    rounded = round(value, PLACES)
    return int(rounded) if rounded.is_integer() else rounded


def _touches(line: Line, size: Point) -> bool:
    """Its box meets the picture, and the picture's corners aren't all to one side of it."""
    x1, y1, x2, y2 = line
    columns, rows = size
    if max(x1, x2) < 0 or min(x1, x2) > columns or max(y1, y2) < 0 or min(y1, y2) > rows:
        return False
    sides = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x in (0, columns) for y in (0, rows)]
    return min(sides) <= 1e-12 and max(sides) >= -1e-12


def _picture(given: object) -> bytes:
    if given is None:
        return b""
    if isinstance(given, str):
        prefix = _DATA_URI.match(given)
        try:
            letters = given[prefix.end() if prefix else 0 :].encode("ascii")
            letters = letters.translate(_URL_SAFE, string.whitespace.encode()).rstrip(b"=")
            return base64.b64decode(letters + b"=" * (-len(letters) % 4), validate=True)
        except ValueError:
            pass
    raise Refusal("not_base64", "%(place)s must be a whole picture in base64.", place="image")


def _point(given: object, place: str) -> Point:
    point = _object(given, place)
    return _number(point.get("x"), f"{place}.x"), _number(point.get("y"), f"{place}.y")


def _number(given: object, place: str) -> float:
    if given is None:
        raise _missing(place)
    if not isinstance(given, float) or not math.isfinite(given):
        raise Refusal("not_a_number", "%(place)s must be a finite number.", place=place)
    if abs(given) > FARTHEST:
        raise Refusal("too_far", "%(place)s is too large a number for a map.", place=place)
    return given


def _object(given: object, place: str) -> dict[str, Any]:
    if given is None:
        raise _missing(place)
    if not isinstance(given, dict):
        raise Refusal("not_an_object", "%(place)s must be an object, in { }.", place=place)
    return given


def _list(given: object, place: str) -> list[Any]:
    if given is not None and not isinstance(given, list):
        raise Refusal("not_a_list", "%(place)s must be a list, in [ ].", place=place)
    return given or []


def _missing(place: str) -> Refusal:
    return Refusal("missing", "%(place)s is missing.", place=place)
