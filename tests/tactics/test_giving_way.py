"""Vehicles that meet, as Run plays them."""

import pytest

from sfcore import RecordedDice, resolve
from sfcore.model.actions import RunSide
from sfcore.rules.vehicles.collisions import collisions
from tests.support.ground import among
from tests.support.table import play, set_up
from tests.support.vehicles import craft
from tests.tactics.test_drivers import GUN


def closing(speed=140, gap=20, **car):
    """The van has gone 16 m, and the car is too fast to stop behind it."""
    fight = set_up(
        ann={"side": "A", "stance": "attack", **GUN},
        bob={"side": "B", "stance": "flee"},
        car={"type": "hover-car", "driver": "ann", "speed": speed, "at": [0, 0], "heading": 90}
        | car,
        van={"type": "ground-car", "driver": "bob", "speed": 16, "at": [gap, 0], "heading": 90},
    )
    return play(fight, "move", vehicle="van", speed=16)


def run(fight):
    after, events = resolve(fight, RunSide("A", attacks=False), RecordedDice.rolling(1))
    return after, [(each.who, each.kind) for each in events]


@pytest.mark.parametrize("gap", [10, 20, 45])
def test_a_driver_who_cannot_stop_in_time_passes_in_the_next_lane(gap):
    after, events = run(closing(gap=gap))
    east, north = craft(after).at
    assert east > craft(after, "van").at[0]
    assert abs(north) == 5
    assert not [*collisions(after, ["car"])]
    assert ("car", "paths-meet") not in events


def wall(north):
    return {"kind": "wall", "points": [[-50, north], [900, north]]}


@pytest.mark.parametrize("north", [2, -2])
def test_they_pass_on_the_side_that_has_no_wall(north):
    after, _ = run(among(closing(), wall=wall(north)))
    assert craft(after).at[1] * north < 0
    assert not craft(after).crashed


def test_in_an_alley_they_keep_behind_a_friend_who_drives_on():
    fight = set_up(
        ann={"side": "A", "stance": "charge"},
        cy={"side": "A"},
        bob={"side": "B", "at": [600, 0]},
        car={"type": "hover-car", "driver": "ann", "speed": 40, "at": [0, 0], "heading": 90},
        van={"type": "ground-car", "driver": "cy", "speed": 30, "at": [20, 0], "heading": 90},
    )
    fight = play(among(fight, left=wall(2), right=wall(-2)), "move", vehicle="van", speed=30)
    after, _ = run(fight)
    assert 30 < craft(after).at[0] < 47


def test_a_path_that_cannot_miss_is_told_and_the_map_offers_the_collision():
    fight = among(closing(), left=wall(2), right=wall(-2))
    after, events = run(fight)
    assert ("car", "paths-meet") in events
    assert [each.into for each in collisions(after, ["car"])] == ["van"]
