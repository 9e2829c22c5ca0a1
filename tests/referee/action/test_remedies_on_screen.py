import pytest

from referee.up_next.drafts import opened
from sfcore.model.actions import Attack, Draw, Edit, Place, RunSide
from sfcore.model.obstacles import Obstacle
from sfcore.play.up_next import plan_of
from tests.support.table_top import TableTop

FIELD = """
[characters.ann]
side = "Party"
weapons = ["laser-pistol", "auto-pistol"]
ammo = { laser-pistol = { spare = 1 }, auto-pistol = { spare = 0 } }
[characters.pilot]
side = "Party"
[characters.gunner]
side = "Party"
weapons = ["laser-rifle"]
aboard = "copter"
[vehicles.copter]
type = "jetcopter"
driver = "pilot"
[characters.boss]
side = "Pirates"
[characters.mate]
side = "Pirates"
"""


def field(**values):
    top = TableTop().open_scenario(FIELD).tap("20 m")
    return top.play(Edit(("ann",), values)) if values else top


def test_opening_the_doors_keeps_the_shot_that_was_drafted():
    top = field().tap("Gunner", "Boss", "Open the doors")
    assert top.fight.vehicles["copter"].open
    assert top.text("go") == "Roll"


def test_an_empty_gun_with_a_spare_load_offers_to_reload():
    top = field(**{"laser-pistol.loaded": 0}).tap("Ann", "Boss", "Reload")
    assert "20 SEU" in top.text("row-ann")


def test_a_passenger_takes_the_controls():
    top = field().play(Edit(("pilot",), {"stamina": 0})).tap("Copter", "Gunner takes the controls")
    assert top.fight.vehicles["copter"].driver == "gunner"
    assert top.app.desk.draft.actor == "copter"


def test_what_was_chosen_just_now_stands_and_has_a_remedy():
    top = field(stamina=10).tap("Ann", "Boss").tap("2", within="Shots")
    assert top.text("go") == "Roll anyway"
    assert top.tap("Take one shot").app.form.action.shots == 1
    assert top.text("go") == "Roll"


def test_a_remembered_dial_comes_down_to_what_is_left_and_goes_back_up():
    top = field().tap("Ann", "Boss").type("Dial", 8).tap("Type dice").type_roll(99)
    top.play(Edit(("ann",), {"laser-pistol.loaded": 3})).tap("End turn", "Ann", "Boss")
    assert top.node("field-seu").attrs["value"] == "3"
    assert "That takes 8 SEU, and Ann has 3. So Ann will set the dial to 3." in top.text("adjusted")
    top.tap("Type dice").type_roll(99).tap("End turn", "Ann", "Boss", "Reload", "End turn", "Ann")
    assert top.node("field-seu").attrs["value"] == "8"


@pytest.mark.parametrize("from_up_next", [False, True])
def test_a_dial_that_was_lowered_for_the_clip_is_not_proposed_after_reloading(from_up_next):
    top = field(dex=90).tap("Ann", "Boss").type("Dial", 8).tap("Type dice").type_roll(99)
    top.play(Edit(("ann",), {"laser-pistol.loaded": 3})).tap("End turn")
    if from_up_next:
        lines = plan_of(top.fight, RunSide("Party", only=("ann",), moves=False))
        top.app.put(opened(top.app.desk, lines))
        top.go("fight")
    else:
        top.tap("Ann", "Boss")
    assert top.app.form.action.seu == 3
    top.tap("Type dice").type_roll(99).tap("End turn", "Ann", "Boss", "Reload", "End turn")
    (line,) = plan_of(top.fight, RunSide("Party", only=("ann",), moves=False))
    assert line.actions[0].seu == 8


@pytest.mark.parametrize("pair", [("Ann", "Boss"), ("Boss", "Ann")])
def test_a_closed_car_offers_its_windows_to_a_shot_out_and_to_needles_in(pair):
    car = '[vehicles.car]\ntype = "ground-car"\ndriver = "ann"\n'
    armed = FIELD.replace("[characters.boss]", '[characters.boss]\nweapons = ["needler-pistol"]')
    top = TableTop().open_scenario(armed + car).tap("20 m").tap(*pair, "Open the windows")
    assert top.fight.vehicles["car"].open
    assert top.text("go") == "Roll"


def test_a_spent_weapon_gives_way_in_plain_words_and_that_is_said_only_once():
    top = field().tap("Ann", "Automatic pistol", "Boss", "Type dice").type_roll(99)
    top.play(Edit(("ann",), {"auto-pistol.loaded": 0})).tap("End turn")
    assert top.node("adjusted") is None
    top.tap("Ann", "Boss")
    said = "Ann's automatic pistol is empty. So Ann will use the laser pistol."
    assert top.text("adjusted") == said
    top.tap("Type dice").type_roll(99).tap("End turn", "Ann", "Boss")
    assert top.node("adjusted") is None
    assert top.app.form.action.weapon == "laser-pistol"


def test_a_lost_weapon_is_named_as_lost():
    top = field().tap("Ann", "Automatic pistol", "Burst", "Boss", "Type dice").type_roll(99)
    top.play(Edit(("ann",), less={"weapons": ["auto-pistol"]})).tap("Ann", "Boss")
    assert "no longer has the weapon" in top.text("adjusted")
    assert top.app.form.action.weapon == "laser-pistol"


def test_again_turns_to_the_next_who_is_up():
    top = field().play(Edit(("boss",), {"stamina": 1})).tap("Ann", "Boss", "Type dice")
    top.type_roll(1, 20)
    assert "Boss is out of the fight. So Ann will aim at Mate." in top.text("adjusted")
    assert top.app.form.action.targets == ("mate",)


def test_a_grenade_into_a_melee_offers_to_catch_the_friend_too():
    top = TableTop().open_scenario(
        FIELD + '[characters.cy]\nside = "Party"\nweapons = ["fragmentation-grenade"]'
    )
    top.tap("10 m").play(Attack("ann", ("boss",), "unarmed"))
    top.tap("Cy", "Boss", "Catch Ann too")
    assert top.app.form.action.targets == ("boss", "ann")


def test_moving_into_view_keeps_the_shot_that_was_drafted():
    top = field().play(Place(("ann",), (0, 0))).play(Place(("boss",), (20, 0)))
    top.play(Draw((Obstacle("hut", "building", ((2, -3), (6, -3), (6, 17), (2, 17))),)))
    assert top.tap("Ann", "Boss").text("go") == "Roll anyway"
    assert top.tap("Move into view").text("go") == "Roll"
    assert top.app.form.action.targets == ("boss",)
