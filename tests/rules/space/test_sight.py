"""Sight and cover among obstacles."""

from random import Random

import pytest

from sfcore import load_scenario
from sfcore.model.obstacles import Obstacle
from sfcore.rules.space.drawing import drawn, erased
from sfcore.rules.space.sight import Cover, Spot, View, view_from
from sfcore.rules.space.walls import walls_of

EMPTY = load_scenario("characters.ann = {}").fight
BLOCK = ((10, -10), (30, -10), (30, 10), (10, 10))
DEPOT = Obstacle("depot", "building", BLOCK)
DOOR = Obstacle("door", "door", ((10, -1), (10, 1)))


def across(kind, east, south=-5, north=5, **more):
    return Obstacle(kind, kind, ((east, south), (east, north)), **more)


def view(obstacles, eye, target):
    return view_from(
        drawn(EMPTY, obstacles), Spot(eye[:2], *eye[2:]), Spot(target[:2], *target[2:])
    )


@pytest.mark.parametrize(
    ("obstacle", "wanted"),
    [
        (across("wall", 10), View("wall")),
        (across("wall", 10, height=1.4), View()),
        (across("door", 10), View("door")),
        (across("door", 19, open=True), View()),
        (across("low-wall", 18), View("", (Cover("low-wall", 56, True),))),
        (across("low-wall", 17.9), View()),
        (across("low-wall", 21), View()),
        (across("window", 19), View("", (Cover("window", 56, True),))),
        # Halfway there, a wall's end hides twice what it overlaps the line by.
        (across("wall", 10, north=0), View()),
        (across("wall", 10, north=0.1), View("", (Cover("wall", 70, True),))),
        (across("wall", 10, north=0.25), View("wall")),
    ],
)
def test_what_each_kind_does_to_a_shot_of_twenty_meters(obstacle, wanted):
    assert view([obstacle], (0, 0), (20, 0)) == wanted


def test_brush_covers_those_in_it_and_behind_it_but_not_from_those_who_look_out():
    brush, soft = [Obstacle("b", "brush", BLOCK)], View("", (Cover("b", 99, False),))
    assert view(brush, (0, 0), (20, 0)) == view(brush, (0, 0), (50, 0)) == soft
    assert view(brush, (15, 0), (20, 0)) == soft
    assert view(brush, (20, 0), (0, 0)) == view(brush, (20, 0, 50), (50, 0)) == View()


def test_a_flier_sees_over_a_roof_but_not_through_it_and_can_hide_behind_it():
    # From 40 m east the line must clear 10 m at the east side, a quarter of the way.
    assert not view([DEPOT], (0, 0, 35), (40, 0)).blocked_by
    assert view([DEPOT], (0, 0, 33), (40, 0)).blocked_by == "depot"
    assert view([DEPOT], (40, 0), (0, 0, 5)).blocked_by == "depot"
    for above in ((20, 0, 90), (0, 0, 90)):
        assert view([DEPOT], above, (20, 0)) == view([DEPOT], (20, 0), above) == View("depot")


def test_a_low_wall_is_no_cover_from_above():
    assert view([across("low-wall", 18)], (0, 0, 30), (20, 0)) == View()


@pytest.mark.parametrize("off", [0, 0.2, -0.2])
def test_a_door_is_a_real_opening_until_it_is_erased(off):
    door = DOOR._replace(points=((10 + off, -1), (10 + off, 1)))
    ends = Spot((0, 0)), Spot((20, 0))
    assert view_from(drawn(EMPTY, [DEPOT, door]), *ends) == View("door")
    opened = drawn(EMPTY, [DEPOT, door._replace(open=True)])
    assert view_from(opened, *ends) == View()
    assert view_from(erased(opened, ["door"]), *ends) == View("depot")
    assert view_from(opened, Spot((0, 0), 5), Spot((20, 0), 5)) == View("depot")


def test_opening_a_door_builds_no_new_index():
    shut = drawn(EMPTY, [DEPOT, DOOR])
    assert walls_of(shut).index is walls_of(drawn(shut, [DOOR._replace(open=True)])).index


def test_nobody_sticks_out_through_the_wall_that_they_stand_against():
    assert view([across("wall", 10, -99, 99)], (8, -40), (10.1, 0)) == View("wall")
    assert view([across("wall", 10, -99, 99)], (8, -40), (9.9, 0)) == View()


def test_sight_is_the_same_both_ways():
    random, blocked = Random(1), 0

    def point():
        return random.randint(0, 24) / 2, random.randint(0, 24) / 2

    for _ in range(60):
        lines = [(point(), (point()[0], 12.5)) for _ in range(3)]
        fight = drawn(EMPTY, [Obstacle("", "wall", each) for each in lines])
        for _ in range(20):
            one, other = (Spot(point(), random.choice([0, 0, 4])) for _ in range(2))
            there, back = view_from(fight, one, other), view_from(fight, other, one)
            assert bool(there.blocked_by) == bool(back.blocked_by), (lines, one, other)
            blocked += bool(there.blocked_by)
    assert 200 < blocked < 1000
