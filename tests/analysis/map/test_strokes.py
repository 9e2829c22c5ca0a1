"""A shaky finger still draws what it meant to."""

from math import pi
from random import Random

import pytest

from sfcore.analysis.map import strokes
from sfcore.analysis.map.strokes import Stroke
from sfcore.geometry.outlines import Outline, area
from sfcore.model.place import ahead

SHAPES = [
    [(0, 0), (40, 0)],
    [(0, 0), (40, 0), (40, 30)],
    [(0, 0), (30, 30), (60, 30), (60, -10)],
]
ELL = [(0, 0), (60, 0), (60, 30), (30, 30), (30, 60), (0, 60)]


def shaky(corners, seed):
    random, steady = Random(seed), strokes.along(Stroke(corners, 0), 1)
    return Stroke(
        tuple((x + random.uniform(-0.8, 0.8), y + random.uniform(-0.8, 0.8)) for x, y in steady), 4
    )


@pytest.mark.parametrize("corners", SHAPES)
def test_a_line_keeps_only_its_corners(corners):
    for seed in range(30):
        assert list(strokes.line(shaky(corners, seed), 5, [])) == corners, seed


@pytest.mark.parametrize("start", [(0, 0), (20, 0)])
def test_a_loop_becomes_its_outline_wherever_it_starts(start):
    for seed in range(30):
        loop = shaky([start, *ELL[1:], ELL[0], (start[0], 1)], seed)
        assert strokes.is_loop(loop)
        assert sorted(strokes.outline(loop, 5)) == sorted(ELL), seed


def test_a_small_round_loop_keeps_its_size():
    ring = Stroke(tuple(ahead((0, 0), way, 5) for way in range(0, 360, 10)), 4)
    assert abs(area(strokes.outline(ring, 2))) == pytest.approx(pi * 5**2, rel=0.4)


def test_a_leg_that_drifts_over_half_a_square_is_still_level():
    assert strokes.line(Stroke(((0, 1), (50, 3)), 4), 5, []) == ((0, 0), (50, 0))


def test_an_end_joins_a_corner_or_a_wall_that_is_off_the_grid():
    walls = [((1.2, 0.7), (1.2, -20)), ((31.5, -20), (31.5, 20))]
    assert strokes.line(Stroke(((0.5, 1), (31, 1)), 4), 5, walls) == ((1.2, 0.7), (31.5, 0))


def test_a_patch_covers_all_that_was_scribbled_over():
    for seed in range(30):
        random = Random(seed)
        points = tuple((random.uniform(0, 30), random.uniform(0, 30)) for _ in range(seed + 1))
        assert all(map(Outline(strokes.patch(Stroke(points, 2), 5)).holds, points)), seed
