"""Plotting, walking and ending the turn where there is something to hit."""

import pytest

from tests.referee.map.test_map_screen import ground, token
from tests.support.table_top import TableTop

STREET = """
characters.dan = { side = "us", rs = 50 }
characters.ann = { side = "us", at = [50, -20] }
vehicles.car = { type = "hover-car", driver = "dan", speed = 80, at = [0, 0], heading = 90 }
obstacles.door = { kind = "door", points = [[55, -15], [55, -13]] }

[obstacles.depot]
kind = "building"
name = "the depot"
points = [[55, -15], [70, -15], [70, 5], [55, 5]]
"""


def street(text=STREET):
    return TableTop().open_scenario(text).go("map")


def car(top):
    return top.fight.vehicles["car"].craft


def test_a_plotted_path_says_what_it_hits():
    top = token(street(), "car")
    assert "Hits the depot" in top.text("map-marks")
    assert "Car will hit the depot at 80 m/turn." in top.text("dock")
    top.tap("Ignore obstacles")
    assert "Hits" not in top.text("map-marks")
    assert car(top.send("go")).at == (80, 0)


def test_a_corner_shows_the_odds_of_sliding_into_a_wall():
    top = token(street(STREET.replace("speed = 80", "speed = 80, turn_speed = 70")), "car")
    top.send("set", "speed", "80")
    ground(top, 75, 30)

    assert "Hits" not in top.text("map-marks")
    assert "% hits the depot" in top.text("map-marks")


@pytest.mark.parametrize("button", ["end-turn", "straight-on"])
def test_going_on_warns_first(button):
    top = street().send(button)
    assert (top.fight.turn, car(top).at) == (1, (0, 0))
    assert "Car will hit the depot at 80 m/turn" in top.text()
    top.tap("Let it crash")
    assert (top.fight.turn, car(top).at) == (2 if button == "end-turn" else 1, (54.5, 0))


def test_the_warning_leads_to_steering_or_lets_it_through():
    top = street().go("fight").send("end-turn").tap("Steer it")
    assert top.app.form.action.vehicle == "car"
    top.send("end-turn").tap("Let it through").send("end-turn")
    assert (top.fight.turn, car(top).at) == (2, (80, 0))


def test_a_walk_shows_its_way_and_its_door():
    top = token(street(), "ann").tap("Move")
    assert "Opens the door" in ground(top, 58, -12).text("map-marks")
    assert top.send("go").fight.obstacles["door"].open


def test_a_walk_with_no_way_can_be_made_anyway():
    top = token(street(STREET.replace('"door", p', '"window", p')), "ann").tap("Move")
    assert "No way" in ground(top, 58, -12).text("map-marks")
    assert top.tap("Move anyway").fight.characters["ann"].at == (58, -12)
