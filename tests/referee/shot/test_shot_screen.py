import json

import pytest

from sfcore.files.saves import dump_fight
from sfcore.rulebook import standard_rulebook
from tests.support.table_top import TableTop


@pytest.fixture
def top():
    return TableTop()


def test_the_chance_follows_each_tap(top):
    top.type("DEX", 50).type("Skill level", 2).tap("Hover cycle", "Medium")
    assert top.text("chance") == "15 %"
    assert top.text("workings") == (
        "Half DEX 50 +25 Beam skill 2 +20 Medium range −20 Target vehicle moving −10"
    )
    assert top.tap("Straight toward or away").text("chance") == "25 %"
    assert top.tap("Vehicle", within="Riding").text("chance") == "15 %"
    assert top.type("Its speed", 151).text("chance") == "5 %"


def test_odds_of_an_effect(top):
    # 23 + 10 to hit at point blank, less 10. One die needs 19 or 20 on 2d10: 3 in 100.
    top.tap("Point blank").type("Dial", 1)
    assert "Any effect 0.7%" in top.text("odds")


def test_the_books_examples_are_one_tap_away(top):
    assert "16 + 9 = 25" in top.tap("Hover cycle hit").text("result")
    assert "Jammed right" in top.text("targets")
    told = top.tap("Jetcopter crash").text("result")
    assert "drops 83 m" in told
    assert "8d10 41" in told
    assert "parawing" in told


def test_a_typed_chain_runs_from_the_hit_to_the_injuries(top):
    top.tap("Flier", "Laser rifle").type("Dial", 15).type("Altitude", 75).type("Speed", 30)
    top.type("Range", 90).tap("Type dice")
    for name, roll in [
        ("To hit", "04"),
        ("Vehicle damage table", 18),
        ("RS check to keep control", 46),
        ("Meters dropped", 76),
    ]:
        assert top.text("prompt-name") == name
        top.type_roll(roll)
    assert top.text("prompt-name") == "Does Pilot jump?"
    assert "Pilot rolls 8d10" in top.go_on().text("prompt")
    assert "Pilot takes 40 damage: 5 of 45 left." in top.type_roll(40).text("result")


@pytest.mark.parametrize(("typed", "read"), [("00", "100"), ("07", "07"), (" 7 ", "07")])
def test_percentile_dice_as_they_read(top, typed, read):
    top.tap("Type dice").type_roll(typed)
    assert f"d100 {read}" in top.text("play")


@pytest.mark.parametrize("typed", ["101", "", "x", "-3"])
def test_a_refused_roll_is_kept_and_explained(top, typed):
    top.tap("Type dice").type_roll(typed)
    assert "d100 shows 1-100" in top.text("roll-error")
    assert top.node("roll").attrs["value"] == typed


def test_the_target_keeps_its_damage_until_reset(top):
    for left in (60, 40):
        top.tap("Type dice").type_roll(5, 16)
        assert f"Acceleration {left} of 80" in top.text("targets")
    top = top.type("Speed", 120).tap("Passenger").tap("Vehicle", within="Shooting at").reloaded()
    assert "Acceleration 40 of 80" in top.text("targets")
    assert top.tap("Reset target").text("row-vehicle") == "Skimmer 120 m/turn"


def test_a_burning_flier_is_followed_to_the_ground(top):
    top.tap("Flier", "Laser rifle").type("Dial", 15).tap("Type dice").type_roll(5, 20).go_on()
    top.tap("End turn 1").type_roll(3).tap("End turn 2").type_roll(4).tap("End turn 3").go_on()
    # From 50 m at 80 m/turn.
    assert "9d10" in top.text("prompt")


def test_a_crash_and_a_fall_on_their_own(top):
    top.tap("A crash", "Ground cycle").type("Speed", 70).tap("Type dice").type_roll(12, 2)
    assert "Rider takes 18 damage" in top.text("result")
    top.tap("A fall").type("Height", 12).tap("Type dice").type_roll(3)
    assert "sprained leg" in top.text("result")


def test_a_value_out_of_range_is_refused_at_its_field(top):
    top.type("Dial", 11)
    assert top.text("field-seu-error") == "Dial must be from 1 to 10, not 11."
    assert top.node("field-seu").attrs["value"] == "11"
    assert "disabled" in top.node("go").attrs
    top.type("Dial", 10).type("Speed", "fast")
    assert "must be a whole number, not 'fast'" in top.text()


def test_what_the_rules_forbid_can_be_done_anyway(top):
    top.type("Range", 201)
    assert "reaches 200 m" in top.text("dock")
    assert "Overruled" in top.tap("Roll anyway").text("result")


def test_every_ranged_weapon_can_be_fired(top):
    fired = set()
    for skill in [each.text for each in top.buttons("Class")]:
        for weapon in top.tap(skill, within="Class").buttons("Weapon"):
            top.press(weapon).send("go")
            while top.node("prompt"):
                top.go_on()  # A grenade has missed, and nobody is in its blast.
            fired.add(top.app.state.shot.log.last.attempt.action.weapon)
    book = standard_rulebook()
    assert fired == {*book.weapons, *book.grenades} - {"grenade"}


def test_a_shot_is_carried_into_a_fight(top):
    top.tap("Hover cycle hit", "Carry into a fight")
    assert "Jammed right" in top.text("row-vehicle")
    assert "6 SEU" in top.text("row-shooter")
    assert top.tap("Shooter", "Hover cycle").node("field-range").attrs["value"] == "35"


def acceleration_hit(top):
    return top.tap("Type dice").type_roll(5, 16)


@pytest.mark.parametrize(
    "look",
    [
        lambda top: top.tap("A fall", "A shot"),
        lambda top: top.tap("A crash", "A shot"),
        lambda top: top.tap("Hover cycle", "Roll", "Skimmer"),
        lambda top: top.tap("Flier", "Roll").tap("Vehicle", within="Shooting at"),
        lambda top: top.tap("On foot", within="Shooting at").tap("Vehicle", within="Shooting at"),
        lambda top: top.go("rules").send("rules-type", "weapons/laser-rifle/rate", "3").go("shot"),
        lambda top: top.tap("Zebulon", "Alpha Dawn"),
        lambda top: top.reloaded(),
    ],
)
def test_looking_elsewhere_leaves_the_damage(top, look):
    top = acceleration_hit(top)
    top = look(top)
    while top.node("prompt"):
        top.go_on()
    assert "Acceleration 60 of 80" in top.tap("Skimmer").text("targets")


@pytest.mark.parametrize("look", ["Passenger", "A crash"])
def test_a_flier_stays_the_target_though_its_chip_was_never_tapped(top, look):
    assert top.tap("Flier", look).text("row-vehicle").startswith("Jetcopter")


def test_the_one_who_falls_is_not_the_one_who_was_shot(top):
    top.tap("On foot", within="Shooting at").tap("Type dice").type_roll(5, 20)
    assert "25 /45" in top.text("targets")
    assert "45 /45" in top.tap("A fall").text("targets")


@pytest.mark.parametrize(("shots", "left"), [(1, 15), (3, 5), (4, 0), (5, 15)])
def test_ammunition_is_counted_and_a_dry_weapon_reloads_itself(top, shots, left):
    for _ in range(shots):
        top = top.tap("Type dice").type_roll(99).reloaded()
    assert "anyway" not in top.text("go")
    assert f"Laser pistol {left} SEU" in top.tap("Carry into a fight").text("row-shooter")


def test_a_reload_keeps_the_result_and_undo(top):
    top = acceleration_hit(top).reloaded()
    assert "16 + 5 = 21" in top.text("result")
    assert "Acceleration" not in top.tap("Undo").text("targets")


def test_a_correction_that_is_cancelled_after_a_reload_loses_nothing(top):
    top = acceleration_hit(top).send("ask-again", value="1").reloaded()
    assert "16 + 5 = 21" in top.tap("Cancel the action").text("result")
    assert "Acceleration 60 of 80" in top.text("targets")


def test_what_is_set_up_after_a_roll_outlasts_a_correction_and_an_undo(top):
    top.tap("On foot", within="Shooting at").tap("Type dice").type_roll(5, 20)
    # The screen takes all of a laser's damage, for 1 SEU in each 5 points.
    top.tap("Albedo screen").send("ask-again", value="1").type_roll(30)
    assert (top.fight.characters["target"].stamina, top.fight.characters["target"].body.seu) == (
        45,
        44,
    )
    target = top.tap("Undo").fight.characters["target"]
    assert (target.screen, target.body.seu) == ("albedo-screen", 50)


def test_a_reset_and_an_example_can_be_undone(top):
    acceleration_hit(top).tap("Reset target", "Undo", "Jetcopter crash", "Undo", "Undo")
    assert "Acceleration 60 of 80" in top.tap("Vehicle", within="Shooting at").text("targets")


def test_an_example_leaves_the_referees_own_rules_on(top):
    assert "plain Alpha Dawn" in top.tap("Zebulon", "Hover cycle hit").text("notice")
    assert "16 + 9 = 25" in top.text("result")
    assert top.reloaded().node("column")


def test_a_killed_riders_cycle_can_be_followed(top):
    top.tap("Passenger", "Hover cycle").type("Dial", 10).tap("Type dice").type_roll(5, 60)
    assert "End turn 1" in top.text("targets")


def test_a_shot_screen_stored_with_no_log_opens(top):
    desk = acceleration_hit(top).app.state.shot
    papers = {"draft": {"seu": 7}, "fight": dump_fight(desk.fight), "attempt": None}
    items = {"setting/shot": json.dumps(papers | {"unharmed": dump_fight(desk.unharmed)})}
    top = TableTop("shot", items).send("hide-result").reloaded()
    assert "Acceleration 60 of 80" in top.text("targets")
    assert top.node("field-seu").attrs["value"] == "7"
    assert "Acceleration" not in top.tap("Reset target").text("targets")


def burning_flier(top):
    top.tap("Flier", "Laser rifle", "Medium").type("Dial", 18).tap("Type dice").type_roll(1, 20)
    top.go_on()
    assert top.fight.vehicles["vehicle"].craft.burning
    return top


def test_time_stands_still_for_a_target_that_is_out_of_view(top):
    before = burning_flier(top).text("targets").partition("End turn")[0]
    top.tap("A fall", "Type dice")
    while top.node("roll"):
        top.tap("Roll it for me")
    for turn in (1, 2, 3, 4):
        assert not top.tap(f"End turn {turn}").node("roll")
    assert top.tap("A shot").text("targets").partition("End turn")[0] == before
    assert top.tap("End turn 5").node("roll")


def test_a_missed_grenade_asks_only_about_those_in_view(top):
    acceleration_hit(top).tap("On foot", within="Shooting at").tap("Thrown", "Short")
    top.tap("Type dice").type_roll(95, 1)
    assert top.app.desk.prompt.question.options == ("shooter", "target")


def test_a_die_can_be_corrected_after_looking_at_another_target(top):
    acceleration_hit(top).tap("On foot", within="Shooting at")
    top.app.put(top.app.desk.ask_again(0))
    top.send("digits", value="99").send("enter")
    assert "Acceleration" not in top.tap("Vehicle", within="Shooting at").text("targets")


def test_an_example_plays_to_its_end_after_typed_dice(top):
    assert not acceleration_hit(top).tap("Jetcopter crash").app.desk.prompt


def test_a_shot_that_is_cancelled_or_undone_has_not_reloaded(top):
    top.tap("Laser rifle").type("Dial", 14).tap("Type dice").type_roll(99)
    assert "Ammunition: 6 SEU" in top.tap("Type dice", "Cancel the action").text()
    assert "Ammunition: 6 SEU" in top.tap("Type dice").type_roll(99).tap("Undo").text()
