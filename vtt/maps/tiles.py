"""A map's picture in pieces. Level 0 is full size, and each level above is half the one below."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from vtt.maps.fog import Box, Explored

SIDE = 512
QUALITY = 82


@dataclass(frozen=True)
class Pyramid:
    width: int
    height: int

    @property
    def top(self) -> int:
        """The level at which the whole picture is one tile."""
        return max(0, math.ceil(math.log2(max(self.width, self.height) / SIDE)))

    def places(self, level: int) -> list[tuple[int, int]]:
        """The column and row of each tile, row by row."""
        span = SIDE << level
        return [
            (x, y) for y in range(math.ceil(self.height / span)) for x in range(math.ceil(self.width / span))
        ]

    def has(self, level: int, x: int, y: int) -> bool:
        return level <= self.top and x * (SIDE << level) < self.width and y * (SIDE << level) < self.height

    def box(self, level: int, x: int, y: int) -> Box:
        across, down = (SIDE << level) / self.width, (SIDE << level) / self.height
        return x * across, y * down, min(1, (x + 1) * across), min(1, (y + 1) * down)


def path(picture: str, level: int, x: int, y: int) -> str:
    """Where a tile is in storage."""
    return f"maps/{picture}/{level}-{x}-{y}.webp"


def cut(picture: Image.Image) -> Iterator[tuple[int, int, int, bytes]]:
    """The level, column, row and bytes of every tile."""
    pyramid = Pyramid(*picture.size)
    for level in range(pyramid.top + 1):
        for x, y in pyramid.places(level):
            box = x * SIDE, y * SIDE, min((x + 1) * SIDE, picture.width), min((y + 1) * SIDE, picture.height)
            yield level, x, y, _webp(picture.crop(box))
        # A plain average, so that no pixel takes anything from beyond its own square of the level below.
        picture = picture.reduce(2)


def fogged(tile: bytes, explored: Explored, box: Box) -> bytes:
    """The tile, with everything unexplored blacked out."""
    picture = Image.open(BytesIO(tile))
    dark = Image.new(picture.mode, picture.size, "black")
    shown = Image.composite(picture, dark, explored.stencil(box, picture.size))
    return _webp(shown)


def _webp(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "WEBP", quality=QUALITY, method=1)
    return file.getvalue()
