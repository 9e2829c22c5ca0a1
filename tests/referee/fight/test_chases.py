"""Chases, drivers and bailing out, from the page."""

import pytest

from tests.support.table_top import TableTop

CHASE = """
title = "Chase"
characters.dan = { side = "Law", gear = ["parawing"] }
characters.vi = { side = "Thieves" }
vehicles.car = { type = "hover-car", speed = 100, driver = "vi" }
vehicles.copter = { type = "jetcopter", speed = 120, driver = "dan", altitude = 30 }
steps = [{ action = "range", by = "copter", target = "car", meters = 50, chases = true }]
"""


@pytest.fixture
def top():
    return TableTop().open_scenario(CHASE)


def test_straight_on_and_end_turn_move_a_chase_once(top):
    assert "Copter is 50 m behind Car Gaining 20 m a turn" in top.text("range-1")
    # 40 m along the ground become 20, at 30 m up.
    assert "37 m behind" in top.tap("Straight on").text("range-1")
    assert "37 m behind" in top.tap("End turn").text("range-1")


def test_the_chase_line_leads_to_correcting_it_or_ending_it(top):
    top.press(top.node("range-1")).type("Range", 200).tap("Set the range")
    assert "Copter is 200 m behind Car" in top.text("range-1")
    top.press(top.node("range-1")).tap("The chase is over", "End the chase")
    assert "behind" not in top.text("roster")


def test_a_driver_can_be_nobody_or_an_unlisted_crew(top):
    top.press(top.node("row-car"))
    top.tap("Sheet", "Aboard", "Nobody").send("start-over")
    assert "Car has nobody at the controls" in top.text("coming")
    top.press(top.node("row-car")).tap("Sheet", "Driver")
    top.tap("Give it an unlisted crew").send("start-over")
    assert "nobody at the controls" not in top.text()


def test_add_objects_to_a_speed_past_the_top(top):
    top.tap("Add", "In new vehicles").tap("Explorer", within="Riding")
    top.type("Speed", 400).tap("Pirate")
    assert "Explorer has a top speed of" in top.text()
    assert "explorer" not in top.fight.vehicles


def test_who_bails_out_can_be_changed_from_the_result(top):
    top.press(top.node("row-copter"))
    top.tap("Mishap", "Crash").send("go")
    assert "Does Dan jump? Yes." in top.text("result")
    top.tap("Change Does Dan jump? Yes.").tap("No", within="prompt")
    assert "Does Dan jump? No." in top.text("result")
    assert top.fight.characters["dan"].aboard == "copter"
