"""Shadows and cells against Shapely."""

from random import Random

import pytest
from shapely import LineString, MultiLineString, Point, Polygon, box, unary_union

from sfcore.geometry import cells
from sfcore.geometry.outlines import Outline
from sfcore.geometry.segments import Segment
from sfcore.geometry.viewshed import Viewshed
from tests.geometry.test_against_shapely import LEVEL, either_way, points, walls


def in_any(shapes, point):
    return any(Outline(each).holds(point) for each in shapes)


@either_way
@pytest.mark.parametrize("up", [0, 4])
def test_a_point_is_in_shadow_when_its_line_meets_a_wall_below_the_top(snapped, up):
    random, hidden = Random(up), 0
    for _ in range(30):
        segments, (eye,) = walls(random, snapped, random.randint(1, 30)), points(random, 1, snapped)
        lines = (LineString(each[:2]) for each in segments)
        solid = MultiLineString([each for each in lines if each.distance(Point(eye)) > 1e-7])
        opaque = {each.owner for each in segments}
        shadows = Viewshed(eye, (up + 1.5, 1.5), segments, opaque).cast().shadows
        assert all(Polygon(each).exterior.is_ccw for each in shadows if Polygon(each).area > 1e-3)
        for target in points(random, 25, False, 25):
            # From 5.5 m down to 1.5 m, the line is under 3 m for the last 3/8 of its way.
            start = LineString([eye, target]).interpolate(5 / 8 if up else 0, normalized=True)
            blocked = LineString([start, target]).intersects(solid)
            assert in_any(shadows, target) == blocked
            hidden += blocked
    assert 100 < hidden < 650


def test_nothing_slips_through_a_joint_and_what_is_behind_casts_nothing():
    corners = [(-2.0, -2.0), (2.0, -2.0), (2.0, 0.0), (2.0, 2.0), (-2.0, 2.0), (-2.0, 0.0)]
    room = [Segment(corners[n - 1], corners[n], 0, 3, "room") for n in range(len(corners))]
    far = [Segment((x, -9.0), (x, 9.0), 0, 3, "far") for x in (-20.0, 20.0)]
    for lean in (0, 0.5, -0.5):
        shadows, facing = Viewshed((0, 0), LEVEL, [*far, *room], {"room", "far"}).cast(lean)
        assert (len(shadows), facing) == (len(room), {"room"})
        assert (
            unary_union([Polygon(each) for each in shadows])
            .buffer(1e-6)
            .contains(box(-99, -99, 99, 99) - box(-2, -2, 2, 2))
        )


@either_way
def test_cells_fill_outlines_and_come_back_as_boxes(snapped):
    random = Random(3)
    for _ in range(8):
        shapes = [points(random, 3, snapped, 30) for _ in range(3)]
        shape = unary_union([Polygon(each).buffer(0) for each in shapes])
        grid = cells.grid_over(points(random, 9, snapped, 25))
        rows = grid.filled(shapes)
        boxes = [box(*each) for each in grid.boxes(rows)]
        found, wanted = unary_union(boxes), shape & box(*grid.box)
        assert sum(each.area for each in boxes) == pytest.approx(found.area)
        assert wanted.buffer(grid.size).contains(found)
        assert found.contains(wanted.buffer(-grid.size))
        for point in points(random, 30, False, 30):
            assert grid.holds(rows, point) == found.contains(Point(point))
        finer = grid._replace(size=grid.size / 2)
        moved = unary_union([box(*each) for each in finer.boxes(grid.moved_to(finer, rows))])
        assert (moved ^ (found & box(*finer.box))).area == pytest.approx(0)


def test_a_grid_holds_its_points():
    random = Random(4)
    for size in (1, 40, 333, 90_000):
        corners = points(random, 3, False, size)
        grid = cells.grid_over(corners)
        assert all(grid.holds(cells.EVERYTHING, each) for each in corners)


def test_no_cell_is_lit_through_the_joint_of_two_shadows():
    random, grid = Random(5), cells.Grid(0.375, -37.5, -37.5)
    corners = [(-6.0, -6.0), (0.0, -6.0), (6.0, -6.0), (6.0, 3.0), (6.0, 6.0), (-6.0, 6.0)]
    room = [Segment(corners[n - 1], corners[n], 0, 3, "room") for n in range(len(corners))]
    for eye in points(random, 30, True, 5):
        shadows = Viewshed(eye, LEVEL, room, {"room"}).cast().shadows
        assert [*grid.boxes(cells.all_but(grid.filled(shadows)))] == [(-6, -6, 6, 6)]
