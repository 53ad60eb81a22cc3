"""What the party has explored, as a black and white picture that spans the map. White is explored."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from django.utils.functional import cached_property
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageOps

CELLS_PER_SQUARE = 12
LONGEST_SIDE = 2048
# Sight reaches this many cells into a wall, so that the wall itself is seen.
WALL_FACE = 1
# A token needs explored ground this many cells all round it, or it could stand on a wall's far side.
FOOTING = WALL_FACE + 2

Point = Sequence[float]
Box = tuple[float, float, float, float]  # left, top, right and bottom, as fractions of the map
NONE, ALL = 0, 1


@dataclass(frozen=True)
class Patch:
    """A few squares of the explored mask, hashable so that it can key the cache of its rectangles."""

    cells: tuple[int, int, int, int]  # left, top, right and bottom
    per_square: tuple[float, float]
    bits: bytes

    def boxes(self) -> NDArray[np.float64]:
        """Left, top, right and bottom, in squares, of rectangles that make up what is explored."""
        left, top, right, bottom = self.cells
        rows = np.unpackbits(np.frombuffer(self.bits, np.uint8).reshape(bottom - top, -1), axis=1)
        # A row that is like the one above only makes its rectangles taller.
        firsts = np.flatnonzero([True, *(rows[1:] != rows[:-1]).any(axis=1)])
        band, edges = np.nonzero(np.diff(rows[firsts, : right - left], axis=1, prepend=0, append=0))
        lasts = np.append(firsts[1:], len(rows))
        cells = np.column_stack([edges[::2], firsts[band[::2]], edges[1::2], lasts[band[::2]]])
        return np.asarray((cells + (left, top) * 2) / (self.per_square * 2))


def mask_size(columns: float, rows: float) -> tuple[int, int]:
    cells = min(CELLS_PER_SQUARE, LONGEST_SIDE / max(columns, rows))
    return math.ceil(columns * cells), math.ceil(rows * cells)


class Explored:
    """Never changed once made, so that it can be cached."""

    def __init__(self, columns: float, rows: float, mask: Image.Image) -> None:
        self._columns, self._rows, self._mask = columns, rows, mask
        self._across, self._down = mask.width / columns, mask.height / rows

    @classmethod
    def read(cls, columns: float, rows: float, stored: bytes) -> Explored:
        size = mask_size(columns, rows)
        mask = Image.open(BytesIO(stored)).convert("L") if stored else Image.new("L", size)
        return cls(columns, rows, mask.resize(size, Image.Resampling.NEAREST))

    @cached_property
    def stored(self) -> bytes:
        return png(self._mask.convert("1"))

    @cached_property
    def veil(self) -> bytes:
        """A picture that is black where it is unexplored, and clear elsewhere."""
        return png(Image.merge("LA", [Image.new("L", self._mask.size), ImageOps.invert(self._mask)]))

    def same_as(self, other: Explored) -> bool:
        return self._mask.tobytes() == other._mask.tobytes()

    def has(self, x: float, y: float) -> bool:
        column = min(max(int(x * self._across), 0), self._mask.width - 1)
        row = min(max(int(y * self._down), 0), self._mask.height - 1)
        return bool(self._mask.getpixel((column, row)))

    def has_cells(self, cells: NDArray[np.intp]) -> NDArray[np.bool_]:
        """For each of the mask's cells, numbered row by row."""
        return np.asarray(np.asarray(self._mask).ravel()[cells] > 0)

    def has_line(self, start: Point, end: Point) -> bool:
        steps = math.ceil(math.dist(start, end) * CELLS_PER_SQUARE) + 1
        return all(self.has(x, y) for x, y in np.linspace(start, end, steps).tolist())

    def has_any_within(self, x: float, y: float, radius: float) -> bool:
        part = self._mask.crop(self._around(x - radius, y - radius, x + radius, y + radius, inner=True))
        disc = Image.new("L", part.size)
        ImageDraw.Draw(disc).ellipse((0, 0, part.width - 1, part.height - 1), 255)
        return ImageChops.darker(part, disc).getbbox() is not None

    def patch(self, left: float, top: float, right: float, bottom: float) -> Patch | None:
        """None if all of it is explored."""
        cells = self._around(left, top, right, bottom)
        cells = (*cells[:2], min(cells[2], self._mask.width), min(cells[3], self._mask.height))
        part = self._mask.crop(cells)
        if part.getextrema()[0]:
            return None
        return Patch(cells, (self._across, self._down), np.packbits(np.asarray(part), axis=1).tobytes())

    def has_footing(self, x: float, y: float) -> bool:
        steps = range(-FOOTING, FOOTING + 1)
        return all(
            self.has(x + right / self._across, y + down / self._down) for right in steps for down in steps
        )

    def with_sights(self, outlines: Iterable[Sequence[Point]]) -> Explored:
        def draw(pen: ImageDraw.ImageDraw) -> None:
            for cells in map(self._cells, outlines):
                pen.polygon(cells, 255)
                pen.line([*cells, cells[0]], 255, 2 * WALL_FACE + 1)

        return self._drawn(draw)

    def with_box(self, corners: Sequence[Point], lifted: bool) -> Explored:
        xs, ys = zip(*self._cells(corners), strict=True)
        return self._drawn(lambda pen: pen.rectangle((min(xs), min(ys), max(xs), max(ys)), 255 * lifted))

    def with_stroke(self, points: Sequence[Point], width: float, lifted: bool) -> Explored:
        cells, radius = self._cells(points), width * self._across / 2

        def draw(pen: ImageDraw.ImageDraw) -> None:
            pen.line(cells, 255 * lifted, round(2 * radius))
            for centre in cells:
                pen.circle(centre, radius, 255 * lifted)

        return self._drawn(draw)

    def version_of(self, box: Box) -> int:
        """NONE, ALL, or a number that changes when the part does."""
        part = self._mask.crop(self._bounds(box))
        darkest, lightest = part.getextrema()
        return zlib.crc32(part.tobytes()) + 2 if darkest != lightest else ALL if darkest else NONE

    def stencil(self, box: Box, size: tuple[int, int]) -> Image.Image:
        """White for a tile's wholly explored pixels only: a coarse pixel blends in its neighbours."""
        left, top, right, bottom = box
        width, height = self._mask.size
        exact = (left * width, top * height, right * width, bottom * height)
        shrinking = size[0] < exact[2] - exact[0]
        scaled = self._mask.resize(
            size, Image.Resampling.BOX if shrinking else Image.Resampling.BILINEAR, exact
        )
        return scaled.point(lambda value: 255 if value >= (255 if shrinking else 160) else 0)

    def _bounds(self, box: Box) -> tuple[int, int, int, int]:
        width, height = self._mask.size
        left, top, right, bottom = box
        return int(left * width), int(top * height), math.ceil(right * width), math.ceil(bottom * height)

    def _around(
        self, left: float, top: float, right: float, bottom: float, inner: bool = False
    ) -> tuple[int, int, int, int]:
        """The cells that a rectangle touches, or only those that are wholly inside it."""
        first, last = (math.ceil, math.floor) if inner else (math.floor, math.ceil)
        across, down = self._across, self._down
        return first(left * across), first(top * down), last(right * across), last(bottom * down)

    def _cells(self, points: Iterable[Point]) -> list[tuple[float, float]]:
        return [(x * self._across, y * self._down) for x, y in points]

    def _drawn(self, draw: Callable[[ImageDraw.ImageDraw], object]) -> Explored:
        mask = self._mask.copy()
        draw(ImageDraw.Draw(mask))
        return Explored(self._columns, self._rows, mask)


def png(picture: Image.Image, transparency: int | None = None) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3, transparency=transparency)
    return file.getvalue()
