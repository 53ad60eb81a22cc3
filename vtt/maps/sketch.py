"""The walls of a map that has no picture, drawn as one.

Pixels, unlike lines, don't say where a wall goes on under the fog, nor which part of it is a shut door.
"""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from vtt.maps.fog import LONGEST_SIDE, Explored, mask_size, png
from vtt.maps.sight import Floats

INK = (138, 62, 38)  # brick, which shows against both the paper and the fog
PIXELS_PER_SQUARE = 48
DOT_SPACING = 0.25
MOST_DOTS = 41  # in one window
HALF_WIDTH = 0.05  # in squares: less than sight reaches into a wall


class Sketch:
    """Never changed once made, so that it can be cached."""

    def __init__(self, lines: Floats, columns: float, rows: float) -> None:
        scale = min(PIXELS_PER_SQUARE, LONGEST_SIDE / max(columns, rows))
        paper = Image.new("1", (math.ceil(columns * scale), math.ceil(rows * scale)))
        pen, half = ImageDraw.Draw(paper), round(HALF_WIDTH * scale)
        for line in (lines * scale).round().tolist():
            start, end = sorted([line[:2], line[2:]])
            pen.line([*start, *end], 1, 2 * half + 1)
            for x, y in (start, end):  # fills the corners
                pen.rectangle((x - half, y - half, x + half, y + half), 1)
        self._size = paper.size
        self._inked = np.flatnonzero(np.asarray(paper)).astype(np.int32)
        # Every move asks for the version, so the ink is summed up by the fog's cells, which are fewer.
        (width, height), (down, across) = mask_size(columns, rows), np.divmod(self._inked, paper.width)
        cells = down * height // paper.height * width + across * width // paper.width
        self._cells, self._cell_of = np.unique(cells.astype(np.intp), return_inverse=True)
        self._sums = np.bincount(self._cell_of, np.sqrt(self._inked + 1))

    @classmethod
    def blank(cls) -> "Sketch":
        return cls(np.empty((0, 4)), 1, 1)

    def version(self, explored: Explored | None) -> int:
        """A number that changes only when the picture does. It is 0 if there is nothing to draw."""
        return zlib.crc32(self._sums[self._seen(explored)].tobytes())

    def picture(self, explored: Explored | None) -> bytes:
        """On a clear ground: all the walls, or what has been explored of them."""
        pixels = np.zeros(self._size[0] * self._size[1], dtype=np.uint8)
        pixels[self._inked[self._seen(explored)[self._cell_of]]] = 1
        picture = Image.frombytes("P", self._size, pixels.tobytes())
        picture.putpalette([0, 0, 0, *INK])
        return png(picture, transparency=0)

    def _seen(self, explored: Explored | None) -> NDArray[np.bool_]:
        return explored.has_cells(self._cells) if explored else np.ones(len(self._cells), dtype=bool)


def dotted(lines: Iterable[Sequence[float]]) -> Iterator[list[float]]:
    """Each line as a row of dots, which is how a window is drawn."""
    for line in lines:
        count = min(math.ceil(math.dist(line[:2], line[2:]) / DOT_SPACING) + 1, MOST_DOTS)
        yield from (2 * dot for dot in np.linspace(line[:2], line[2:], count).tolist())
