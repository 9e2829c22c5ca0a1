"""Sight, cover and breaches, from the page."""

import re

from referee.update import for_players
from sfcore.model.actions import Blast
from tests.support.table_top import TableTop

YARD = """
characters.ann = { side = "party", at = [0, 0], weapons = ["laser-pistol", "td-19"] }
characters.bob = { side = "thieves", at = [20, 0], cover = "soft" }
characters.cat = { side = "thieves", at = [0, 20] }
obstacles.fence = { kind = "wall", points = [[10, -9], [10, 9]], strength = 5, name = "Fence" }
obstacles.crates = { kind = "low-wall", points = [[-3, 19], [3, 19]] }
"""


def aiming(*tokens):
    top = TableTop().open_scenario(YARD).go("map")
    for each in tokens:
        top.send("map-tap", value=each)
    return top


def test_a_blocked_shot_says_why_and_can_be_done_anyway():
    top = aiming("ann", "bob")
    assert "Ann cannot see Bob: Fence is in the way." in top.text("readout")
    top.press(next(each for each in top.buttons("readout") if "anyway" in each.text))
    assert top.fight.characters["ann"].acted_on == 1


def test_the_cover_of_the_ground_is_named_and_can_be_overruled_for_one_shot():
    top = aiming("ann", "cat")
    assert "Hard cover from the low wall" in top.text("readout")
    # Half of DEX 45 and short range make 13, and soft cover takes 10 off that.
    assert top.tap("None", within="Cover").text("chance") == "13 %"
    assert "Soft cover −10" in top.tap("Soft", within="Cover").text("readout")
    assert top.fight.characters["cat"].cover == ""


def test_cover_that_the_ground_overrides_is_not_shown():
    top = aiming()
    assert "soft cover" not in top.html.lower()
    assert "soft cover" not in top.go("fight").html.lower()


def test_a_wall_is_aimed_at_by_its_chip_or_by_a_tap_and_shot_through():
    assert aiming("ann").tap("Fence").app.form.action.targets == ("fence",)
    top = aiming("ann").send("map-point", value="[9, 5]")
    top.tap("Type dice").type_roll("01")
    assert top.fight.obstacles["breach-1"].points == ((10, 4), (10, 6))


def test_a_charge_that_is_put_down_near_a_wall_lies_against_it():
    top = aiming().send("panel", value="turn").tap("Set off a blast", "Tornadium D-19")
    top.tap("Placed, not thrown")
    top.send("map-point", value="[8.5, 0]")
    assert "It lies against Fence" in top.text("panel")
    top.tap("Set off the tornadium d-19")
    assert top.fight.obstacles["breach-1"].points == ((10, -1), (10, 1))


def test_smoke_is_drawn_only_as_far_as_the_wall_on_both_maps():
    top = aiming().play(Blast("smoke-grenade", at=(9.0, 0.0)))
    for html in (top.html, for_players(top.app)[0]):
        (points,) = re.findall(r'<polygon class="smoke" points="(.*?)"', html)
        assert max(float(each.split(",")[0]) for each in points.split()) == 10


def test_a_room_with_no_name_is_no_building():
    room = 'obstacles.fence = { kind = "building", points = [[9, -9], [12, 0], [9, 9]], height = '
    for height, called in ((3, "the wall"), (10, "the building")):
        yard = re.sub("obstacles.fence.*", f"{room}{height} }}", YARD)
        top = TableTop().open_scenario(yard).send("tap", value="ann").send("tap", value="bob")
        assert f"Ann cannot see Bob: {called} is in the way." in top.text("readout")
