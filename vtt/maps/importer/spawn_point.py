"""Guesses where a party should come on to a walled map. Imports no Django.

A file doesn't say which side of a wall is floor. So the walls are drawn on a coarse raster, which they divide
into regions, and a region counts as floor if it is large, lit, enclosed and has doors.
"""

import math
import re

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from vtt.maps.importer.uvtt import Line, Plan, Point

CELLS_PER_SQUARE = 6
LONGEST_SIDE = 1200
DARK = 24  # a cell no brighter than this is likely to be rock
DOOR_BONUS = 4
OUTDOORS = 0.03  # what a region that takes in the picture's whole edge is still worth
NEARLY_AS_GOOD = 0.3
PILLAR = 10  # in squares: a smaller region with no door is taken for a pillar
MAIN_PART = 0.35


def guess_spawn_point(plan: Plan, picture: Image.Image | None) -> Point:
    """The centre of a roomy square in a likely region, as near the map's edge as may be."""
    columns, rows = plan.size
    scale = min(CELLS_PER_SQUARE, LONGEST_SIDE / max(columns, rows))
    size = math.ceil(columns * scale), math.ceil(rows * scale)
    doors = [door["line"] for door in plan.doors]
    lines = _drawn([*plan.walls, *plan.objects, *doors], size, scale)
    regions, parts = _regions(_drawn([*plan.walls, *doors], size, scale)), _regions(lines)
    # Objects divide a region into parts, of which the small ones are their insides.
    in_the_open = _areas(parts) > MAIN_PART * _areas(regions)
    lit = regions > 0
    if picture:
        small = picture.resize(size, reducing_gap=2)
        lit = np.asarray(small.getchannel("A") if small.mode == "RGBA" else small.convert("L")) > DARK
    worth = _worth(regions, lit, _near(_drawn(doors, size, scale), 1), PILLAR * scale**2)
    likely = worth[regions] >= NEARLY_AS_GOOD * worth.max()

    xs, ys = np.meshgrid(_centres(columns, plan.origin[0]), _centres(rows, plan.origin[1]))
    cells = (ys * scale).astype(int), (xs * scale).astype(int)
    from_the_edge = np.minimum.reduce([xs, ys, columns - xs, rows - ys])
    # Sort keys, from the least important to the most.
    merits = (
        -np.hypot(xs - columns / 2, ys - rows / 2),
        -np.abs(from_the_edge - 1.5),
        ~_near(lines, round(scale))[cells],
        lit[cells],
        likely[cells],
        in_the_open[cells],
        ~_near(lines, 1)[cells],
    )
    best = np.lexsort([merit.ravel() for merit in merits])[-1]
    return float(xs.flat[best]), float(ys.flat[best])


def _centres(extent: float, origin: float) -> NDArray[np.float64]:
    centres = np.arange((0.5 - origin) % 1, extent - 1e-6, dtype=np.float64)
    return centres if len(centres) else np.array([extent / 2])


def _drawn(lines: list[Line], size: tuple[int, int], scale: float) -> Image.Image:
    raster = Image.new("L", size)
    pen = ImageDraw.Draw(raster)
    for line in lines:
        # Pillow steps along all of a line, on the raster or off it.
        if max(map(abs, line)) * scale < 10 * LONGEST_SIDE:
            # A wall along the far edge would fall just beyond the last cell.
            pen.line([math.floor(value * scale * (1 - 1e-9)) for value in line], 255)
    return raster


def _near(lines: Image.Image, cells: int) -> NDArray[np.bool_]:
    for _ in range(cells):
        lines = lines.filter(ImageFilter.MaxFilter(3))
    return np.asarray(lines) > 0


def _regions(lines: Image.Image) -> NDArray[np.int64]:
    """Each cell's region, and 0 on a line. Runs of open cells join those that they touch in the row above."""
    runs = np.zeros((lines.height, lines.width), dtype=np.int64)
    parents = [0]

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for y, row in enumerate(np.asarray(lines)):
        for found in re.finditer(b"\0+", row.tobytes()):
            run, span = len(parents), slice(*found.span())
            parents.append(run)
            runs[y, span] = run
            for above in set(runs[y - 1, span].tolist()) - {0} if y else ():
                parents[root(above)] = run
    return np.array([root(run) for run in range(len(parents))])[runs]


def _areas(regions: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.bincount(regions.ravel())[regions]


def _worth(
    regions: NDArray[np.int64], lit: NDArray[np.bool_], by_a_door: NDArray[np.bool_], pillar: float
) -> NDArray[np.float64]:
    edge = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
    area = np.bincount(regions.ravel(), weights=np.where(lit, 1, 0.01).ravel())
    enclosed = 1 - np.bincount(edge, minlength=len(area)) / len(edge)
    has_door = np.bincount(regions[by_a_door], minlength=len(area)) > 0
    worth: NDArray[np.float64] = area * (OUTDOORS + enclosed**3) * np.where(has_door, DOOR_BONUS, 1)
    worth[~has_door & (area < pillar)] /= 100
    worth[0] = 0
    return worth
