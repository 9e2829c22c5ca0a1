"""Drawing the ground and choosing a map, played with no browser."""

import json

import pytest

from referee.browser.patches import Patches
from tests.referee.map.test_map_screen import example, ground, token
from tests.support.table_top import TableTop

YARD = """
[characters.ann]
side = "Party"
weapons = ["laser-pistol"]
at = [-20, 0]
"""


def drawing(*tools):
    return TableTop().open_scenario(YARD).go("map").tap("Draw", *tools)


def stroke(top, *points, grip="", reach=2):
    return top.send("map-stroke", grip, json.dumps({"points": points, "reach": reach}))


def shapes(top):
    return [(each.kind, list(each.points)) for each in top.fight.obstacles.values()]


def hut():
    """From (0, 0) to (20, 10), with a door from 5 to 10 m along its south side."""
    return ground(stroke(drawing(), (1, -1), (9, 4), (19, 11)).tap("Door"), 7, 0.5)


def test_a_building_is_dragged_and_a_door_tapped_into_it_each_one_undo():
    top = hut()
    assert shapes(top.reloaded()) == [
        ("building", [(0, 0), (20, 0), (20, 10), (0, 10)]),
        ("door", [(5, 0), (10, 0)]),
    ]
    assert len(top.tap("Undo").fight.obstacles) == 1
    assert not top.tap("Undo").fight.obstacles


def test_a_window_takes_the_place_of_a_door_and_needs_a_wall():
    top = ground(hut().tap("Window"), 8, 0)
    assert shapes(top)[1:] == [("window", [(5, 0), (10, 0)])]
    assert "Tap a wall" in ground(top, 60, 60).text("notice")


def test_the_grid_is_kept_with_the_fight():
    top = stroke(drawing("2 m grid", "Low wall"), (0.4, 0.3), (7.7, -0.4)).reloaded().go("map")
    assert shapes(top) == [("low-wall", [(0, 0), (8, 0)])]
    assert top.node("map-port").attrs["data-grid"] == "2"


def test_corners_can_be_tapped_one_by_one():
    top = drawing("Wall")
    for corner in ((0, 1), (11, 0), (40, 40)):
        ground(top, *corner)
    ground(top.tap("Take back a corner"), 9, 14).tap("Draw it")
    assert shapes(top) == [("wall", [(0, 0), (10, 0), (10, 15)])]
    assert top.app.form.action is None


def test_a_door_moves_and_goes_with_its_building():
    top = ground(hut().tap("Select"), 15, 6)
    stroke(top, (15, 6), (26, 5), grip="whole")
    assert shapes(top)[1] == ("door", [(15, 0), (20, 0)])
    stroke(top, (10, 0), (11, -9), grip="corner")
    assert shapes(top) == [
        ("building", [(10, -10), (30, -10), (30, 10), (10, 10)]),
        ("door", [(15, -10), (20, -10)]),
    ]
    assert not top.tap("Delete it").fight.obstacles
    assert len(top.tap("Undo").fight.obstacles) == 2


def test_a_drag_that_goes_nowhere_or_flattens_it_changes_nothing():
    top = ground(hut().tap("Select"), 15, 6)
    before = top.app.desk.log.cursor
    stroke(top, (15, 6), (16, 7), grip="whole")
    stroke(top, (0, 0), (0, 10), grip="corner")
    assert "flat" in top.text("notice")
    assert top.app.desk.log.cursor == before


def test_what_was_just_drawn_takes_a_name_a_height_a_material_and_points():
    top = stroke(drawing("Wall"), (0, 0), (20, 0))
    top.type("Name", "<b>Dyke").type("Height", "4.5").tap("Soft", "More Structural points")
    (wall,) = top.reloaded().fight.obstacles.values()
    assert (wall.name, wall.height, wall.material, wall.strength) == ("<b>Dyke", 4.5, "soft", 25)
    assert "<b>Dyke" not in top.html
    assert "must be over 0" in top.type("Height", "-3").text("panel")
    assert top.fight.obstacles[wall.id] == wall


def test_a_tap_opens_and_shuts_a_door_and_keeps_whoever_was_chosen():
    top = token(hut().tap("Close the panel"), "ann")
    assert ground(top, 7, 0.6).fight.obstacles["door-1"].open
    assert not ground(top, 7, 0.6).fight.obstacles["door-1"].open
    assert not ground(top, 7, 4).fight.obstacles["door-1"].open
    assert top.app.desk.draft.actor == "ann"


def test_one_stroke_paints_every_square_under_it():
    top = stroke(example("squad-battle").tap("Draw", "Blocked"), (0, 80), (41, 82))
    assert [top.fight.ground.get(f"{x},8") for x in range(6)] == [*["blocked"] * 5, None]
    assert "2,8" not in top.tap("Undo").fight.ground


def test_the_ground_is_not_sent_again_when_a_token_moves():
    top, patches = example("deck-boarding"), Patches()
    patches.to_show(top.html)
    top.send("map-drop", "sefa", "[15, 1]")
    sent = dict(patches.to_show(top.html))
    assert "token-sefa" in sent
    assert not any("o-wall" in html for html in sent.values())


@pytest.mark.parametrize("title", ["City blocks", "Starship deck", "Canyon"])
def test_a_map_is_picked_in_one_undo(title):
    top = example("street-gunfight")
    before = top.fight
    top.tap("Maps", title)
    assert top.fight.obstacles
    assert not top.node("tray")
    assert top.reloaded().fight == top.fight
    assert top.tap("Undo").fight == before
    assert not top.tap("Redo", "Maps", "Clear the ground").fight.obstacles


def test_an_encounter_is_drawn_on_and_its_fight_has_that_ground():
    top = TableTop("party").send("open-example", value="street-gunfight")
    top.send("party-of-side", value="Party").send("party-end-fight")
    top.send("encounter-example", value="zebulon-brawl")
    encounter = top.app.state.encounters[0].id
    top.send("encounter-edit", value=encounter).go("map").tap("Maps", "Starship deck")
    ground(top.tap("Draw", "Door"), 11, 2)
    prepared = top.fight
    assert prepared.evening.role == "encounter"
    fight = top.go("party").send("encounter-start", value=encounter).fight
    assert (fight.evening.role, fight.obstacles, fight.grid) == ("fight", prepared.obstacles, 2)
    assert all(-2 < fight.characters[each].at[1] < 2 for each in fight.evening.members)
