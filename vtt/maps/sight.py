"""What can be seen from a point, as the distance to the nearest wall along each of many rays.

Each wall is tried only against the rays that it spans, so the work grows with the walls and not with
walls times rays.
"""

import numpy as np
import shapely
from django.utils.functional import cached_property
from numpy.typing import NDArray

RAYS = 2048
STEP = 2 * np.pi / RAYS
# Off the axes and diagonals, so that no ray slips along a wall or through the joint of two.
FIRST_ANGLE = 0.37 * STEP
OUTLINE_TOLERANCE = 0.02

Floats = NDArray[np.float64]
_ANGLES = FIRST_ANGLE + STEP * np.arange(RAYS)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


class Sight:
    def __init__(self, x: float, y: float, walls: Floats, reach: float) -> None:
        """`walls` has a row of x1, y1, x2, y2 for each. Nothing farther than `reach` is seen."""
        self._eye = np.array([x, y])
        self._depths = _depths(walls[:, :2] - self._eye, walls[:, 2:] - self._eye, reach)

    def sees(self, points: Floats) -> NDArray[np.bool_]:
        """A point between two rays is seen only if both get that far."""
        offsets = points - self._eye
        ray = np.floor(_in_rays(offsets)).astype(int)
        depths = np.minimum(self._depths[ray % RAYS], self._depths[(ray + 1) % RAYS])
        return np.asarray(np.hypot(offsets[:, 0], offsets[:, 1]) <= depths)

    def sees_discs(self, centres: Floats, radii: Floats) -> NDArray[np.bool_]:
        """For each disc, whether any ray reaches it."""
        offsets = centres - self._eye
        along = offsets[:, :1] * _DIRECTIONS[:, 0] + offsets[:, 1:] * _DIRECTIONS[:, 1]
        nearest = np.clip(along, 0, self._depths)
        misses_squared = (offsets**2).sum(axis=1) + (nearest * (nearest - 2 * along)).min(axis=1)
        return np.asarray(misses_squared < radii**2)

    def sees_point(self, x: float, y: float) -> bool:
        return bool(self.sees(np.array([[x, y]]))[0])

    @cached_property
    def outline(self) -> list[tuple[float, float]]:
        ends = shapely.linestrings(self._eye + _DIRECTIONS * self._depths[:, None])
        simple = shapely.simplify(ends, OUTLINE_TOLERANCE, preserve_topology=False)
        return [(x, y) for x, y in shapely.get_coordinates(simple).round(2).tolist()]


def _in_rays(offsets: Floats) -> Floats:
    return np.asarray((np.arctan2(offsets[:, 1], offsets[:, 0]) - FIRST_ANGLE) / STEP)


def _cross(first: Floats, second: Floats) -> Floats:
    return np.asarray(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0])


def _depths(starts: Floats, ends: Floats, reach: float) -> Floats:
    turn = _cross(starts, ends)
    # Edge on, a wall hides nothing. The rest are made to run the way that the rays are numbered.
    facing = np.abs(turn) > 1e-9
    starts, ends, backwards = starts[facing], ends[facing], (turn[facing] < 0)[:, None]
    starts, ends = np.where(backwards, ends, starts), np.where(backwards, starts, ends)
    first = np.ceil(_in_rays(starts)).astype(int)
    counts = (np.ceil(_in_rays(ends)).astype(int) - first) % RAYS

    wall = np.repeat(np.arange(len(counts)), counts)
    ray = (first[wall] + np.arange(len(wall)) - (np.cumsum(counts) - counts)[wall]) % RAYS
    distances = _cross(starts, ends)[wall] / _cross(_DIRECTIONS[ray], (ends - starts)[wall])
    depths = np.full(RAYS, reach, dtype=float)
    np.minimum.at(depths, ray, np.abs(distances))
    return depths
