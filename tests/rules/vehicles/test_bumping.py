"""A bump needs contact."""

import pytest

from sfcore import objections
from sfcore.model.actions import Move
from tests.support.table import play, set_up


def nose_to_tail(*, on_map, aside=0):
    behind, ahead = ({"at": [aside, 0]}, {"at": [0, 10]}) if on_map else ({}, {})
    fight = set_up(
        car={"type": "hover-car", "side": "A", "speed": 175, **behind},
        van={"type": "ground-car", "side": "B", "speed": 175, **ahead},
    )
    return fight if on_map else play(fight, "range", by="car", target="van", meters=10, chases=True)


def against(fight, speed):
    bump = Move("car", speed, maneuver="bump", target="van")
    return [(each.text, each.binding) for each in objections(fight, bump)]


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("quarry_first", [False, True])
def test_a_bump_that_does_not_come_within_5_m_gets_a_reminder(on_map, quarry_first):
    fight = nose_to_tail(on_map=on_map)
    fight = play(fight, "move", vehicle="van") if quarry_first else fight
    assert against(fight, 175) == [
        ("Car comes no nearer to Van than 10 m. A bump needs 5 m.", False)
    ]
    assert against(fight, 179)
    assert not against(fight, 180)
    assert not against(fight, 230), "it may bump as it overtakes"


def test_passing_in_another_lane_is_no_contact():
    assert "than 20 m" in against(nose_to_tail(on_map=True, aside=20), 230)[0][0]
