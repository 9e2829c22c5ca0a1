"""The shading agrees with `sees`, which counts anyone who shows by half a meter."""

from random import Random

import pytest

from sfcore.analysis.map.shading import out_of_sight
from sfcore.geometry.outlines import Outline
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import ahead
from sfcore.rules.space.sight import sees, spot_of
from tests.support.table import set_up
from tests.support.towns import town


def shaded_from(obstacles, at, up=0):
    copter = {"type": "jetcopter", "at": list(at), "altitude": up}
    fight = set_up(eye=copter, bo={"at": [0, 0]})._replace(obstacles=obstacles)
    eye = fight.vehicles["eye"]
    looks = [[*map(Outline, each)] for each in out_of_sight(fight, spot_of(fight, eye))]

    def shaded(point):
        return all(any(each.holds(point) for each in look) for look in looks)

    return shaded, lambda point: sees(fight, eye, fight.characters["bo"]._replace(at=point))


# From the air, a line that grazes a roof's edge is judged a little differently by the two.
@pytest.mark.parametrize(("up", "allowed"), [(0, 0), (1, 0), (5, 3), (30, 3), (100, 3)])
def test_what_is_clear_is_seen_and_what_is_shaded_is_not(up, allowed):
    random, dark, wrong = Random(up), 0, []
    for _ in range(12):
        at = random.randint(-5, 60), random.randint(-5, 60)
        shaded, seen = shaded_from(town(random), at, up)
        for _ in range(60):
            point = random.uniform(-20, 80), random.uniform(-20, 80)
            rim = (ahead(point, way, m) for way in range(0, 360, 15) for m in (0.25, 0.55))
            dark += (in_shade := shaded(point))
            if in_shade == seen(point) and (not in_shade or all(map(shaded, rim))):
                wrong.append((at, point))
    assert len(wrong) <= allowed, wrong
    assert 50 < dark < 700


def test_a_flier_never_sees_into_a_shut_building():
    random = Random(1)
    depot = {"depot": Obstacle("depot", "building", ((0, 0), (8, 0), (8, 8), (0, 8)))}
    for _ in range(40):
        _, seen = shaded_from(depot, (random.randint(-30, 30), -20), random.randint(9, 100))
        for _ in range(20):
            point = random.uniform(0.1, 7.9), random.uniform(0.1, 7.9)
            assert not seen(point)


def test_someone_at_a_corner_leans_out_and_a_jetcopter_sees_over_the_roof():
    depot = {"depot": Obstacle("depot", "building", ((0, 0), (20, 0), (20, 20), (0, 20)))}
    at_the_corner, _ = shaded_from(depot, (-1, 0.3))
    assert not at_the_corner((60, -5))
    assert at_the_corner((60, 10))
    # From 21.5 m up, the far edge of a 10 m roof 30 m off hides the ground out to 30 * 20 / 11.5 m.
    aloft, _ = shaded_from(depot, (-10, 10), 20)
    assert [aloft((x, 10)) for x in (-1, 10, 42, 42.5)] == [False, True, True, False]
