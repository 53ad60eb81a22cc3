"""A map's walls and shut doors as geometry. Everything is in squares."""

import numpy as np
import shapely
from django.utils.functional import cached_property
from numpy.typing import NDArray

from vtt.maps.sight import Floats

HAIR = 0.001  # so that a gap of exactly a stated width falls on the stated side
JOINED = 0.1 + HAIR  # a wall's end this near another wall lets no sight through
NARROWEST_WAY = 1 / 3 - HAIR
CLEARANCE = NARROWEST_WAY / 2  # between a wall and the centre of a token
MOST_ENDS_TOGETHER = 16  # more within a tenth of a square are a scribble, with too many pairs to join

Shapes = NDArray[np.object_]


class Walls:
    """Never changed once made, so that it can be cached."""

    def __init__(self, lines: Floats, columns: float, rows: float) -> None:
        """`lines` has a row of x1, y1, x2, y2 for each."""
        self.columns, self.rows = columns, rows
        self._lines = lines[(lines[:, :2] != lines[:, 2:]).any(axis=1)]

    @cached_property
    def for_sight(self) -> Floats:
        """The lines, and a short one across each crack that a map's maker left between two."""
        ends = shapely.points(self._ends_to_join())
        shapes = self._tree.geometries[: len(self._lines)]
        end, wall = self._tree.query(ends, "dwithin", JOINED)
        end, wall = end[wall < len(shapes)], wall[wall < len(shapes)]
        apart = shapely.distance(ends[end], shapes[wall]) > 0
        joins = shapely.shortest_line(ends[end[apart]], shapes[wall[apart]])
        return np.concatenate([self._lines, shapely.get_coordinates(joins).reshape(-1, 4)])

    def near(self, shape: shapely.Geometry, distance: float = CLEARANCE) -> Shapes:
        """Those that a token would touch if its centre were anywhere on the shape."""
        found: Shapes = self._tree.geometries[np.sort(self._tree.query(shape, "dwithin", distance))]
        return found

    def are_under(self, x: float, y: float) -> bool:
        return bool(len(self.near(shapely.Point(x, y))))

    @cached_property
    def _tree(self) -> shapely.STRtree:
        lines = np.concatenate([self._lines, self._to_the_edges()])
        return shapely.STRtree(shapely.linestrings(lines.reshape(-1, 2, 2)))

    def _to_the_edges(self) -> Floats:
        """A line across each gap that is too narrow between a wall's end and the edge of the map."""
        ends, closers = self._lines.reshape(-1, 2), []
        for axis, edge in ((0, 0), (0, self.columns), (1, 0), (1, self.rows)):
            gaps = ends[:, axis] if edge == 0 else edge - ends[:, axis]
            near = ends[(gaps > 0) & (gaps < NARROWEST_WAY)]
            closers.append(np.hstack([near, np.where(np.arange(2) == axis, edge, near)]))
        return np.concatenate(closers)

    def _ends_to_join(self) -> Floats:
        """Not the joints inside a curve of tiny segments, each of which is near many of its neighbours."""
        is_long = np.hypot(*(self._lines[:, 2:] - self._lines[:, :2]).T) > JOINED
        ends, which, uses = np.unique(_as_complex(self._lines), return_inverse=True, return_counts=True)
        ends = ends[(uses == 1) | (np.bincount(which, np.repeat(is_long, 2), len(ends)) > 0)]
        _, cell, crowd = np.unique(np.round(ends / JOINED), return_inverse=True, return_counts=True)
        ends = ends[crowd[cell] <= MOST_ENDS_TOGETHER]
        return np.column_stack([ends.real, ends.imag])


def _as_complex(lines: Floats) -> NDArray[np.complex128]:
    """One number for each end, which numpy sorts far faster than pairs."""
    return np.asarray(lines[:, ::2] + 1j * lines[:, 1::2]).ravel()
