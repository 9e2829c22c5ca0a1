"""Our geometry against Shapely's. Whole-meter shapes bring joints and grazing lines often."""

from itertools import pairwise
from math import dist
from random import Random

import pytest
from shapely import LineString, MultiLineString, Point, Polygon, unary_union

from sfcore.geometry.circles import walled_in
from sfcore.geometry.index import Index
from sfcore.geometry.openings import let_in
from sfcore.geometry.outlines import Outline
from sfcore.geometry.segments import Frame, Segment
from sfcore.geometry.shadows import bars, shadow

LEVEL = (1.5, 1.5)
either_way = pytest.mark.parametrize("snapped", [True, False], ids=["on a grid", "anywhere"])


def points(random, number, snapped, size=12):
    pick = random.randint if snapped else random.uniform
    return [(float(pick(-size, size)), float(pick(-size, size))) for _ in range(number)]


def walls(random, snapped, lines=8, size=12):
    found = []
    for owner in range(lines):
        ((x, y),) = points(random, 1, snapped, size)
        bends = [(x + east, y + north) for east, north in points(random, 4, snapped, 3)]
        found += [Segment(a, b, 0, 3, str(owner)) for a, b in pairwise(bends) if a != b]
    return found


def line(start, end):
    return LineString([start, end]) if start != end else Point(start)


@either_way
def test_crossings(snapped):
    random, met = Random(1), 0
    for _ in range(12):
        segments = walls(random, snapped, random.randint(1, 25))
        index, shapes = Index(segments), [line(each.start, each.end) for each in segments]
        for _ in range(40):
            start, end = points(random, 2, snapped, 18)
            found, shot = index.crossings(start, end), line(start, end)
            hits = shot.intersects(shapes)
            assert {each.segment for each in found} == {
                each for each, hit in zip(segments, hits, strict=True) if hit
            }
            for each in found:
                shared = shot.intersection(line(*each.segment[:2]))
                assert dist(start, each.at) == pytest.approx(
                    Point(start).distance(shared), abs=1e-3
                )
            met += len(found)
    assert met > 300


@either_way
def test_the_index_misses_nothing_within_the_margin(snapped):
    random = Random(2)
    segments = walls(random, snapped, 150, 60)
    index, shapes = Index(segments), [line(each.start, each.end) for each in segments]
    for _ in range(200):
        (start, end), margin = points(random, 2, snapped, 80), random.choice([0, 0.5, 2, 9])
        end = random.choice([end, end, start, (start[0], end[1]), (end[0], start[1])])
        away = line(start, end).distance(shapes)
        wanted = {each for each, meters in zip(segments, away, strict=True) if meters <= margin}
        assert wanted <= set(index.near(start, end, margin))


def test_no_line_slips_through_a_joint_however_the_numbers_round():
    random = Random(3)
    for _ in range(500):
        start, joint = points(random, 2, False, 5000)
        frame = Frame(start, joint)
        end = frame.point(frame.length + random.uniform(5, 50), 0)
        arms = [frame.point(frame.length + random.uniform(-3, 3), side) for side in (-4, 4)]
        segments = [Segment(arm, joint, 0, 3, "wall") for arm in arms]
        assert Index(segments).first_crossing(start, end, {"wall"})
        assert shadow(Frame(start, end), LEVEL, 0.5, segments).hidden == 1


@either_way
def test_outlines(snapped):
    random, inside = Random(4), 0
    for _ in range(300):
        corners = points(random, random.randint(3, 6), snapped)
        if (shape := Polygon(corners)).is_valid:
            for each in points(random, 15, snapped):
                if not shape.touches(Point(each)):
                    assert Outline(corners).holds(each) == shape.contains(Point(each))
                    inside += shape.contains(Point(each))
    assert inside > 100


@either_way
def test_the_share_hidden_is_the_share_of_rays_that_meet_a_wall(snapped):
    random, partly, rays = Random(5), 0, 50
    for _ in range(250):
        segments = walls(random, snapped, 4, 6)
        start, end = points(random, 2, snapped, 8)
        shape, frame = MultiLineString([each[:2] for each in segments]), Frame(start, end)
        if start == end or shape.distance(Point(start)) < 1e-6 or shape.distance(Point(end)) < 1e-6:
            continue
        across = [frame.point(frame.length, (n + 0.501) / rays - 0.5) for n in range(rays)]
        body = [each for each in across if not shape.intersects(line(end, each))]
        if len(body) > rays / 2:
            hidden = sum(shape.intersects(line(start, each)) for each in body) / len(body)
            found = shadow(frame, LEVEL, 0.5, segments).hidden
            assert found == pytest.approx(hidden, abs=0.06)
            assert hidden == 1 or not any(bars(frame, LEVEL, 0.5, each) for each in segments)
            partly += 0 < hidden < 1
    assert partly > 10


def test_an_opening_takes_just_its_own_stretch_of_wall():
    random = Random(6)
    for _ in range(100):
        start, end = points(random, 2, False, 40)
        frame, off = Frame(start, end), random.uniform(-0.2, 0.2)
        first, last = sorted(random.uniform(-3, frame.length + 3) for _ in range(2))
        door = Segment(frame.point(first, off), frame.point(last, off), 0, 3, "door")
        parts = list(let_in([Segment(start, end, 0, 3, "wall")], Index([door]), 0.3))
        left = unary_union([line(*each[:2]) for each in parts if each.owner == "wall"])
        wanted = line(start, end) - line(*door[:2]).buffer(0.3, cap_style="flat")
        assert left.length == pytest.approx(wanted.length)
        assert sum(dist(*each[:2]) for each in parts) == pytest.approx(frame.length)


def test_a_circle_spreads_to_what_its_middle_can_see():
    random, cut_off = Random(7), 0
    for _ in range(30):
        segments, (middle,) = walls(random, False, 3, 5), points(random, 1, False, 3)
        shape = MultiLineString([each[:2] for each in segments])
        area = Polygon(walled_in(middle, 8, segments))
        for each in points(random, 30, False, 8):
            if dist(middle, each) < 7.9 and area.boundary.distance(Point(each)) > 0.5:
                hidden = shape.intersects(line(middle, each))
                assert area.contains(Point(each)) != hidden
                cut_off += hidden
    assert cut_off > 30
