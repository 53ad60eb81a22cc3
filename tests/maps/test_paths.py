import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Refusal
from vtt.maps import limits
from vtt.maps.fog import Explored
from vtt.maps.paths import has_way
from vtt.maps.sight import Sight
from vtt.maps.walls import CLEARANCE, Walls

WEST, EAST = (3.5, 2.5), (25.5, 2.5)


def walls(*lines):
    return Walls(np.array(lines, dtype=float).reshape(-1, 4), 30, 22)


def explored(*boxes):
    ground = Explored.read(30, 22, b"")
    for box in boxes:
        ground = ground.with_box([box[:2], box[2:]], True)
    return ground


@pytest.mark.parametrize(
    ("gap", "passes"), [(0, False), (0.02, False), (0.32, False), (1 / 3, True), (1, True)]
)
@pytest.mark.parametrize("x", [7, 7.5, 10])
def test_a_gap_must_be_a_third_of_a_square(x, gap, passes):
    for lines in (
        [(x, 0, x, 13.2), (x, 13.2 + gap, x, 22)],
        [(x, 0, x, 22 - gap)],
        [(x, gap, x, 22)],
        [(x, 0, x, 20 - gap), (0, 20, 30, 20)],
    ):
        assert has_way(walls(*lines), None, WEST, EAST) is passes


def test_never_on_to_a_wall_but_always_off_one():
    wall = walls((6.5, 0, 6.5, 22))
    assert not has_way(wall, None, WEST, (6.5, 2.5))
    assert has_way(wall, None, (6.5, 2.5), WEST)
    assert has_way(wall, None, (6.45, 2.5), WEST)
    assert not has_way(wall, None, (6.45, 2.5), EAST)


def test_the_way_round_must_have_been_explored():
    wall, top = walls((12, 0, 12, 15)), (0, 0, 30, 10)
    assert not has_way(wall, explored(top), WEST, EAST)
    assert not has_way(wall, explored(top, (0, 0, 11, 22), (13, 0, 30, 22)), WEST, EAST)
    assert has_way(wall, explored(top, (11, 0, 13, 16)), WEST, EAST)
    assert not has_way(walls(), explored((0, 0, 5, 5), (20, 0, 30, 5)), WEST, EAST)


def test_a_token_under_the_edge_of_the_fog_can_step_out():
    assert has_way(walls(), explored((4, 0, 30, 5)), WEST, EAST)


def test_a_search_has_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "SEARCHED", 300)
    with pytest.raises(Refusal, match="shorter moves"):
        has_way(walls((12, 0, 12, 21)), None, WEST, EAST)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**6))
def test_it_agrees_with_the_whole_floor_worked_out_at_once(seed):
    rng = np.random.default_rng(seed)
    lines = rng.integers(-4, 34, (14, 4))
    floor = shapely.box(0, 0, 30, 22).difference(
        shapely.union_all(shapely.buffer(shapely.linestrings(lines.reshape(-1, 2, 2)), CLEARANCE))
    )
    start, end = (tuple(place) for place in rng.uniform(1, 21, (2, 2)).tolist())
    for part in shapely.get_parts(floor):
        if part.contains(shapely.Point(start)):
            assert has_way(walls(*lines), None, start, end) == part.contains(shapely.Point(end))


@pytest.mark.parametrize(("gap", "seen"), [(0.02, False), (0.1, False), (0.15, True)])
def test_ends_within_a_tenth_of_a_square_are_joined_for_sight(gap, seen):
    low, high = 2.5 - gap / 2, 2.5 + gap / 2
    end_to_end = [(7, 0, 7, low), (7, high, 7, 22)]
    corner_to_corner = [*end_to_end, (7, low, 9, 0), (7, high, 9, 22)]
    end_to_side = [(7, 0, 7, low), (6, high, 8, high)]
    for lines in (end_to_end, end_to_end * 2, corner_to_corner, end_to_side):
        assert Sight(*WEST, walls(*lines).for_sight, 50).sees_point(10.5, 2.5) is seen


def test_a_cave_of_tiny_segments_holds_and_gains_few_joins():
    points = [(5 + 4 * math.cos(turn), 5 + 4 * math.sin(turn)) for turn in np.linspace(0, 6.275, 3000)]
    cave = walls(*np.hstack([points[:-1], points[1:]]))
    assert len(cave.for_sight) < 3100
    assert not Sight(5, 4.985, cave.for_sight, 50).sees_point(15, 4.95)
    assert not has_way(cave, None, WEST, EAST)
