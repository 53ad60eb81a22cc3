"""Whether a token can walk from one place to another.

The floor is wherever its centre can be: explored, and clear of the walls. It is worked out in square blocks,
only as the search reaches them. A block is cached by what is in it, so a door or a step changes few.
"""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from rules.refusal import Refusal
from vtt.maps import limits
from vtt.maps.fog import Explored, Patch
from vtt.maps.walls import CLEARANCE, HAIR, Shapes, Walls

BLOCK = 10  # squares a side
OVERLAP = 0.01  # so that the floors of two blocks side by side meet in more than an edge
FIRST_STEPS = np.array(
    [
        (length * math.cos(turn * math.pi / 8), length * math.sin(turn * math.pi / 8))
        for length in (0.25, 0.6)
        for turn in range(16)
    ]
)

Place = tuple[float, float]
Block = tuple[int, int]
Part = tuple[Block, int]  # one connected piece of a block's floor
Bounds = tuple[float, float, float, float]


def has_way(walls: Walls, explored: Explored | None, start: Place, end: Place) -> bool:
    """With no `explored`, all of the map is. Refuses a search of more than `limits.SEARCHED` squares."""
    if walls.are_under(*end):
        return False
    if start == end:
        return True
    straight = shapely.LineString([start, end])
    if not len(walls.near(straight)) and (explored is None or explored.has_line(start, end)):
        return True
    floor = Floor(walls, explored)
    starts = floor.parts_at(start) or {
        part for step in _first_steps(walls, start) for part in floor.parts_at(step)
    }
    # From both ends in turn, so that it is soon over if either is in a closed room.
    sides = [Search(floor, starts, end), Search(floor, floor.parts_at(end), start)]
    while sides[0].reached.isdisjoint(sides[1].reached):
        if not all(side.spread() for side in sides):
            return not sides[0].reached.isdisjoint(sides[1].reached)
    return True


class Floor:
    def __init__(self, walls: Walls, explored: Explored | None) -> None:
        self._walls, self._explored = walls, explored
        self._blocks: dict[Block, Shapes] = {}

    def parts_at(self, place: Place) -> set[Part]:
        block = math.floor(place[0] / BLOCK), math.floor(place[1] / BLOCK)
        return set(self._touching(block, shapely.Point(place)))

    def beside(self, part: Part) -> Iterator[Part]:
        (column, row), number = part
        shape = self._shapes((column, row))[number]
        for block in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
            if shape.intersects(shapely.box(*self._bounds(block))):
                yield from self._touching(block, shape)

    def _touching(self, block: Block, shape: shapely.Geometry) -> Iterator[Part]:
        return ((block, int(one)) for one in np.flatnonzero(shapely.intersects(self._shapes(block), shape)))

    def _shapes(self, block: Block) -> Shapes:
        if block not in self._blocks:
            left, top, right, bottom = bounds = self._bounds(block)
            if left >= right or top >= bottom:
                return np.array([], dtype=object)
            if len(self._blocks) * BLOCK**2 >= limits.SEARCHED:
                raise Refusal("too_far", "That is too far round to find a way. Go there in shorter moves.")
            lines = shapely.get_coordinates(self._walls.near(shapely.box(*bounds))).tobytes()
            patch = self._explored and self._explored.patch(*bounds)
            self._blocks[block] = _floor(bounds, lines, patch)
        return self._blocks[block]

    def _bounds(self, block: Block) -> Bounds:
        """A block that is off the map gets a box whose sides are swapped, so it holds nothing."""
        left, top = block[0] * BLOCK, block[1] * BLOCK
        right, bottom = (
            min(left + BLOCK + OVERLAP, self._walls.columns),
            min(top + BLOCK + OVERLAP, self._walls.rows),
        )
        return max(left, 0), max(top, 0), right, bottom


class Search:
    """Spreads over the floor, first where it is nearest to the goal."""

    def __init__(self, floor: Floor, starts: set[Part], goal: Place) -> None:
        self.reached = set(starts)
        self._floor, self._goal = floor, goal
        self._next = sorted(map(self._ranked, starts))

    def spread(self) -> bool:
        """False once there is nowhere left to spread from."""
        if not self._next:
            return False
        for part in set(self._floor.beside(heapq.heappop(self._next)[1])) - self.reached:
            self.reached.add(part)
            heapq.heappush(self._next, self._ranked(part))
        return True

    def _ranked(self, part: Part) -> tuple[float, Part]:
        return math.dist([(number + 0.5) * BLOCK for number in part[0]], self._goal), part


def _first_steps(walls: Walls, start: Place) -> Iterator[Place]:
    """Places that a token can step to if it was put against a wall or under fog, without crossing a wall."""
    here = shapely.Point(start)
    for x, y in start + FIRST_STEPS:
        step = shapely.LineString([start, (x, y)])
        near = walls.near(step)
        if all(shapely.distance(near, step) >= shapely.distance(near, here) * (1 - HAIR)):
            yield x, y


@lru_cache(maxsize=2048)
def _floor(bounds: Bounds, lines: bytes, patch: Patch | None) -> Shapes:
    floor = _clear_of_walls(bounds, lines)
    if patch is not None:
        floor = floor.intersection(shapely.union_all(shapely.box(*patch.boxes().T)))
    parts: Shapes = shapely.get_parts(floor)
    return parts.compress(shapely.area(parts) > 0)


@lru_cache(maxsize=2048)
def _clear_of_walls(bounds: Bounds, lines: bytes) -> shapely.Geometry:
    block = shapely.box(*bounds)
    if not lines:
        return block
    segments = shapely.multilinestrings(np.frombuffer(lines).reshape(-1, 2, 2))
    # A cave's tiny segments are widened much faster as a few long curves.
    curves = shapely.simplify(shapely.get_parts(shapely.line_merge(segments)), HAIR)
    return block.difference(shapely.union_all(shapely.buffer(curves, CLEARANCE)))
