"""Bringing a map file, and scaling a picture."""

from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from sfcore.model.actions import UseMap
from tests.support.map_files import vault
from tests.support.table_top import TableTop

OLD, NEW = "data:image/png;base64,AAAA", "data:image/webp;base64,BBBB"
YARD = """
characters.ann = { at = [0, 0] }
obstacles.fence = { kind = "wall", points = [[10, 0], [20, 0]] }
"""


def yard():
    return TableTop().open_scenario(YARD).go("map").tap("Picture").send("map-picture", value=OLD)


def offer(top, walls=None, picture=NEW, command="map-file"):
    file = SimpleNamespace(name="vault.dd2vtt", size=1000, is_map=AsyncMock(return_value=True))
    file.split_map = AsyncMock(return_value=(walls or vault(), AsyncMock(return_value=picture)))
    return top.choose(command, file)


def ground(top):
    return [each.kind for each in top.fight.obstacles.values()], top.app.desk.picture[-4:]


def test_it_asks_once_and_one_undo_takes_back_walls_and_picture_even_after_a_reload():
    top = yard()
    before = top.fight
    offer(top.go("library"))
    assert "4 by 2 squares, with 1 wall, 1 door and 1 window" in top.text("panel")
    assert top.fight is before
    top.tap("2 m")
    assert ground(top) == (["wall", "door", "window"], "BBBB")
    assert (top.fight.picture_width, top.fight.grid) == (8, 2)
    top = top.reloaded().send("undo")
    assert (top.fight, ground(top)) == (before, (["wall"], "AAAA"))
    assert ground(top.reloaded().send("redo")) == (["wall", "door", "window"], "BBBB")


def test_cancelling_or_a_broken_file_changes_nothing():
    top = yard()
    assert ground(offer(top).tap("Cancel")) == (["wall"], "AAAA")
    assert "cut short" in offer(top, vault()[:-9]).text("notice")
    said = offer(top, picture="javascript:0").text("notice")
    assert "vault.dd2vtt was not opened: its picture is damaged" in said
    assert ground(top) == (["wall"], "AAAA")


def test_with_no_fight_open_it_starts_one():
    top = offer(TableTop("library")).type("Another size", 3).tap("Use 3 m")
    assert (top.app.state.screen, top.fight.picture_width) == ("map", 12)


def test_it_can_be_the_ground_of_a_new_encounter():
    top = offer(TableTop("party").send("party-new"), command="encounter-file").tap("5 m")
    (encounter,) = top.app.state.encounters
    assert (len(encounter.fight.obstacles), encounter.picture[-4:]) == (3, "BBBB")


def test_a_map_that_ships_takes_the_place_of_the_picture_until_it_is_undone():
    top = yard().play(UseMap("deck"))
    assert top.app.desk.picture == ""
    assert ground(top.send("undo")) == (["wall"], "AAAA")


@pytest.mark.parametrize(("taps", "end"), [((), 20), (("Walls too",), 40)])
def test_two_points_and_a_distance_scale_the_picture_about_the_first(taps, end):
    top = yard().send("map-point", value="[10, 0]").send("map-point", value="[16, 8]")
    top.type("The two points are", 30).tap(*taps, "Scale it")
    assert (top.fight.picture_width, top.fight.picture_east) == (300, -20)
    assert top.fight.obstacles["fence"].points == ((10, 0), (end, 0))
    assert top.send("undo").fight.picture_width == 100


def test_scaling_the_walls_too_keeps_everyone_where_they_stood_on_them():
    top = yard().send("map-drop", "ann", "[15, 2]").tap("Picture")
    for at in ("[0, 0]", "[10, 0]"):
        top.send("map-point", value=at)
    top.type("The two points are", 20).tap("Walls too", "Scale it")
    assert top.fight.obstacles["fence"].points == ((20, 0), (40, 0))
    assert top.fight.characters["ann"].at == (30, 4)


def _ship(top):
    return top.play(UseMap("canyon"))


@pytest.mark.parametrize("give", [_ship, lambda top: offer(top).tap("2 m")])
def test_the_first_map_brings_fog_unless_the_referee_has_turned_it_off(give):
    top = give(TableTop("library").send("new-fight").go("map"))
    assert top.fight.fog
    assert not top.send("undo").fight.fog
    top = top.tap("Fog", "On", "Off").reloaded()
    assert not give(top).fight.fog
    assert not give(top).fight.fog
