"""The shape of `scene-N.json`. Places are in squares, sizes in pixels, and numbering starts at 1."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from vtt.campaigns.archive.format import FileName, Many, OptionalName, Part
from vtt.maps import limits
from vtt.maps.fields import MARGIN
from vtt.maps.importer.tiling import LONGEST_SIDE
from vtt.maps.models import BLANK_SQUARE, Map

FARTHEST = 10**12  # an imported wall can end far off the map, and farther once the squares are shrunk

Number = Annotated[int, Field(ge=1)]
Pixels = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]
Place = Annotated[float, Field(ge=-MARGIN, le=limits.SIDE + MARGIN, allow_inf_nan=False)]
Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST, allow_inf_nan=False)]
Line = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class Door(Part):
    line: Line
    closed: bool = True


class Foe(Part):
    encounter: Number  # of the map's scene
    row: Number
    number: Number


class Token(Part):
    # Exactly one of these five.
    agent: Number | None = None
    bear: Number | None = None
    person: Number | None = None
    foe: Foe | None = None
    art: OptionalName = ""

    x: Place
    y: Place
    size: Annotated[int, Field(ge=1, le=limits.TOKEN_SIZE)] = 1
    picture: FileName = ""  # in tokens/
    name: OptionalName = ""
    hidden: bool = False


class Drawing(Part):
    by_gm: bool = True
    ink: OptionalName
    points: Annotated[
        Many[tuple[Coordinate, Coordinate]], Field(min_length=2, max_length=limits.STROKE_POINTS)
    ]


class Plan(Part):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    picture: FileName = ""  # in pictures/
    backing: Literal["", "black", "grey", "paper", "white"] = ""
    width: Pixels
    height: Pixels
    square: Annotated[float, Field(gt=0, le=FARTHEST, allow_inf_nan=False)] = BLANK_SQUARE
    aspect: Annotated[float, Field(ge=1 / limits.ASPECT, le=limits.ASPECT)] = 1
    grid_x: Coordinate = 0
    grid_y: Coordinate = 0
    shows_grid: bool = True
    fog: Map.Fog = Map.Fog.OFF
    walls_hold: bool = True
    explored: bytes = b""  # a PNG; see `maps.fog`
    start_x: Place = 0.5
    start_y: Place = 0.5
    walls: Many[Line] = []
    doors: Many[Door] = []
    windows: Many[Line] = []
    tokens: Many[Token] = []
    drawings: Many[Drawing] = []
