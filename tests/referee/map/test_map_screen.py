"""The Map screen, played with no browser."""

import json
from random import Random

import pytest

from referee.library.view import example_fights
from referee.update import for_players
from sfcore.rulebook import standard_rulebook
from tests.referee.test_random_taps import tap_anything
from tests.support.open_ground import on_open_ground
from tests.support.table_top import TableTop

PICTURE = "data:image/png;base64,AAAA"
TOOLS = [*standard_rulebook().obstacles, "squares", "select", "select", "select"]
CROSSING = """
[vehicles.one]
type = "hover-car"
speed = 60
at = [0, 0]
heading = 90
[vehicles.two]
type = "hover-car"
speed = 60
at = [30, -30]
"""


def example(name):
    return TableTop().send("open-example", value=name).go("map")


def token(top, *ids):
    for ident in ids:
        top.press(top.node(f"token-{ident}"))
    return top


def ground(top, x, y):
    return top.send("map-point", value=json.dumps([x, y]))


def test_two_taps_fill_in_the_range_and_the_waiver():
    top = token(example("skimmer-chase"), "patrol").tap("Yalua")
    # Half of DEX 60, Beam 3, medium range and a moving vehicle.
    assert top.text("on-token-getaway") == "30%"
    assert "Medium 100 m" in top.text("map-marks")
    token(top, "getaway")
    assert top.node("field-range").attrs["value"] == "90"
    assert "straight toward or away" in top.text("workings")
    assert top.tap("Bolo").app.form.action.targets == ("bolo",)


def test_a_shot_at_a_glider_is_at_its_wearer_and_counts_the_height():
    top = token(example("copter-and-glijets"), "copter").tap("Zik't")
    token(top, "vey-glijet")
    assert top.app.form.action.targets == ("vey",)
    assert top.node("field-range").attrs["value"] == "60"
    assert "120 m Vey's glijet" in top.text("map-heights")


def test_a_move_is_plotted_by_tapping_then_saved_and_undone():
    top = TableTop().open_scenario(on_open_ground("skimmer-chase")).go("map")
    ground(token(top, "patrol"), 70, 30)
    # 40 m on and 42 m across, at 12 over its turn speed with RS 60.
    assert "82 m plotted; 118 m left." in top.text("panel")
    assert top.text("map-marks") == "48%"
    top.tap("Type dice").type_roll(48)
    craft = top.reloaded().fight.vehicles["patrol"].craft
    assert ([round(each) for each in craft.at], craft.heading) == ([70, 30], 45)
    assert top.tap("Undo").fight.vehicles["patrol"].craft.at == (0, 0)
    assert not top.fight.trails


def test_a_flier_is_told_its_turns_left():
    top = token(example("copter-and-glijets"), "copter").tap("Left 45°", "Left 45°")
    assert "4 turns left" in top.text("panel")
    assert "5 turns left" in top.tap("Back").text("panel")


def test_a_collision_is_offered_and_can_be_turned_down():
    top = TableTop().open_scenario(CROSSING).go("map").tap("Straight on")
    assert "One meets Two" in top.text("map-strips")
    assert top.tap("They collide").fight.vehicles["two"].craft.at == (30, 0)
    assert not top.text("map-strips")
    assert not top.tap("Undo", "No").text("map-strips")
    assert not top.fight.vehicles["two"].craft.crashed


def test_the_tray_places_one_party_or_all():
    top = ground(example("street-gunfight").tap("Gang"), 15, 0)
    assert top.fight.characters["rask"].at == (15, 0)
    assert top.text("tray") == "Lay all out Travelers Sil"
    assert top.tap("Lay all out").node("tray") is None


def test_a_grenade_is_aimed_at_a_point():
    top = token(example("street-gunfight").tap("Lay all out"), "mara").tap("Doze grenade")
    ground(top, 15, 2).tap("Type dice").type_roll(3, 100, 100, 20, 30)
    assert "hits the spot" in top.text("result")
    assert {c.id for c in top.fight.characters.values() if not c.fighting} == {"rask", "dunn"}


def test_a_drag_is_a_walk_when_it_is_time_to_move():
    top = example("street-gunfight").tap("Lay all out").send("map-drop", "mara", "[-20, 0]")
    assert top.fight.characters["mara"].moving == "walking"
    token(top, "mara").tap("Move").send("map-drop", "mara", "[0, 0]")
    assert top.fight.characters["mara"].moving == "running"


def test_a_crowd_gets_its_chances_after_the_paint():
    top = example("street-gunfight").tap("Add", "Dock Rats", "8", "Thug", "Guard", "Lay all out")
    token(top, "mara")
    assert sum(n.attrs.get("class") == "pin chance" for n in top.page.walk()) == 4 + 16


def test_squares_are_painted_and_one_unit_holds_each():
    top = ground(ground(example("squad-battle").tap("Draw", "Blocked"), 11, 38), 9, 52)
    assert (top.fight.ground["1,4"], top.fight.ground["1,5"]) == ("blocked", "blocked")
    assert "Second squad is on square 0,0" in top.send("map-drop", "first", "[2, 3]").text("notice")


def test_a_picture_is_stored_exported_and_checked():
    top = example("skimmer-chase").tap("Picture").send("map-picture", value=PICTURE)
    top.type("Width", 400)
    again = top.reloaded()
    assert "--wide:400" in again.node("map-picture").attrs["style"]
    picture = again.app.state.open_fight.picture
    assert picture.endswith(";base64,AAAA")
    (file,) = top.send("export-fight").host.downloads.values()
    assert picture in json.loads(file)["items"].values()
    for bad in ("data:image/svg+xml;base64,AAAA", "picture.png", PICTURE + "A" * 7_000_000):
        assert "not a PNG" in top.send("map-picture", value=bad).text("notice")
    assert top.tap("Remove it").reloaded().node("map-picture") is None
    assert top.tap("Undo", within="notices").reloaded().app.state.open_fight.picture == picture


def test_a_new_picture_is_private_until_it_is_shown():
    def seen():
        return for_players(top.app)[1].rpartition(",")[2]

    top = example("skimmer-chase").tap("Picture").send("map-picture", value=PICTURE)
    assert not seen()
    top = top.tap("Players see the picture").reloaded()
    assert seen() == "AAAA"
    top.send("map-picture", value=PICTURE + "BBBB")
    for command in ("hide-result", "undo", "redo"):
        top.send(command)
        assert not seen()
    top.tap("Players see the picture")
    assert seen() == "AAAABBBB"
    top.tap("Players see the picture")
    assert not seen()


def test_a_picture_stored_with_no_id_is_shared_as_its_fight_says():
    top = example("skimmer-chase").tap("Picture")
    top.host.items[f"picture/{top.app.state.open_fight.id}"] = PICTURE
    top = top.reloaded()
    assert for_players(top.app)[1] == PICTURE
    assert not for_players(top.tap("Players see the picture").app)[1]


def scribble(top, random):
    """With any tool, a stroke and then a tap where it began."""
    if top.app.desk.panel != "paint":
        top.send("panel", value="paint")
    top.send("set", "tool", json.dumps(random.choice(TOOLS)))
    points = [[random.uniform(-30, 30) for _ in "xy"] for _ in range(random.randint(1, 6))]
    stroke = {"points": points + points[: random.randrange(2)], "reach": random.choice([0.5, 20])}
    top.send("map-stroke", random.choice(["whole", "corner"]), json.dumps(stroke))
    ground(top, *points[0])


@pytest.mark.parametrize("name", example_fights())
def test_random_taps_and_drags(name):
    random, top = Random(name), example(name)
    for _ in range(60):
        spot = [random.randint(-30, 120), random.randint(-30, 60)]
        tokens = [n for n in top.page.walk() if n.attrs.get("data-do") == "map-tap"]
        match random.randrange(10):
            case 0 | 1:
                ground(top, *spot)
            case 2 if tokens:
                top.send("map-drop", random.choice(tokens).attrs["value"], json.dumps(spot))
            case 3 if tokens:
                top.press(random.choice(tokens))
            case 4 | 5:
                scribble(top, random)
            case _:
                tap_anything(top, random)
        top.go("map")
    assert top.reloaded().fight == top.fight
    assert for_players(top.app)[0]


def test_a_tap_on_a_unit_paints_under_it_and_keeps_the_brush():
    top = token(example("squad-battle").tap("Draw", "Hard cover"), "second")
    assert top.fight.ground["0,0"] == "hard"
    assert ground(top, 11, 38).fight.ground["1,4"] == "hard"
