"""No box, dial or button says one thing while the fight uses another."""

import pytest

from referee.action.foresight import needs
from referee.fight.examples import example_fights
from referee.up_next.state import lot_of
from sfcore.model.actions import (
    Act,
    Advance,
    Attack,
    Initiative,
    Move,
    Range,
    SquadAttack,
    SquadMove,
    Walk,
)
from tests.support.table_top import TableTop
from tests.support.whole_turns import shoot_out

YARD = """
[characters.ann]
side = "party"
weapons = ["laser-pistol"]
[characters.bo]
side = "party"
[characters.t1]
side = "thugs"
group = "Thugs"
weapons = ["laser-pistol"]
[characters.t2]
side = "thugs"
group = "Thugs"
weapons = ["laser-pistol"]
"""


def yard(**ranges):
    top = TableTop().open_scenario(YARD)
    for target, meters in (ranges or {"ann": 20}).items():
        top.play(Range("t1", target, meters))
    return top


def choose(top, *names):
    for name in names:
        top.send("tap", value=name)
    return top


def box(top, key):
    return top.node(f"field-{key}").attrs


def ranges(top):
    return [each.range for each in top.app.form.action.attacks]


def test_a_refused_box_stops_every_way_of_acting():
    top = choose(yard(), "ann").tap("Sheet", "Name and side").type("Name", "")
    before = top.fight
    top.send("go").send("press", next(iter(top.app.form.buttons)))
    assert "Mend “Name” first" in top.text("notice")
    assert top.fight == before

    top = choose(yard(), "ann", "t1").type("Range", "12o")
    assert {"data-live", "aria-invalid"} <= box(top, "range").keys()
    assert "disabled" in top.node("go").attrs
    assert top.send("go").fight == yard().fight


def test_a_folds_heading_names_a_refused_box_in_it():
    top = yard().tap("Forecast").type("Unknown range", "far")
    assert "Mend Unknown range" in top.node("fold-Settings").text
    top.go("rules/vehicles.explorer").type("Name", "")
    assert "Mend Name" in top.text("rest-vehicles")


def test_an_emptied_number_goes_back_to_the_usual_and_says_so():
    top = choose(yard(), "ann", "t1").type("Your modifier", -30).type("Your modifier", "")
    assert top.app.form.action.modifier == 0
    assert box(top, "modifier")["value"] == box(top, "modifier")["placeholder"] == "0"


@pytest.mark.parametrize("stray", [("tap", "", "bo"), ("end-turn",), ("map-point", "", "[0, 0]")])
def test_a_stray_tap_keeps_the_dice_and_names_the_roll(stray):
    top = choose(yard(), "ann", "t1").tap("Type dice").type_roll("04")
    roll = top.app.desk.roll
    top.send(*stray)
    assert top.app.desk.roll == roll
    assert f"“{top.text('prompt-name')}” is waiting" in top.text("notice")


def test_a_roll_that_is_in_the_way_on_another_screen_is_shown():
    top = choose(yard(), "ann", "t1").tap("Type dice").type_roll("04")
    top.go("rules").send("rules-switch-fight")
    assert top.node("prompt")
    assert "is waiting" in top.text("notice")


def test_this_fight_does_not_arm_the_end():
    top = yard().tap("This fight").send("go")
    assert not top.fight.ended
    assert top.tap("End the fight").fight.ended


def test_a_group_uses_the_one_range_that_was_given_for_its_side():
    top = choose(yard(ann=35), "group:Thugs", "ann", "bo")
    assert box(top, "range")["value"] == "35"
    assert ranges(top) == [None, None]
    assert top.app.foresight.ready
    assert top.tap("Roll").app.foresight.ready  # Again.


def test_a_group_at_different_ranges_shows_no_one_range_until_it_is_given():
    top = choose(yard(ann=35, bo=10), "group:Thugs", "ann", "bo")
    assert box(top, "range")["value"] == ""
    assert "Each at their own range, 10 to 35 m" in top.text("panel")
    assert ranges(top) == [None, None]
    assert ranges(top.type("Range", 35)) == [35, 35]


def test_shots_at_several_show_the_range_of_the_farthest_which_the_rules_use():
    top = choose(yard(ann=35, bo=10), "t1", "bo").tap("2", within="Shots")
    assert box(choose(top, "ann"), "range")["value"] == "35"
    assert top.type("Range", 10).app.form.action.range == 10


@pytest.mark.parametrize(
    ("modifier", "dial", "why"),
    [(-90, "5", "01\N{EN DASH}05 always hit"), (100, "95", "96\N{EN DASH}00 always miss")],
)
def test_the_dial_says_why_it_differs_from_the_sum(modifier, dial, why):
    top = TableTop()
    assert top.node("automatic") is None
    top.type("Your modifier", modifier)
    assert top.text("chance") == f"{dial} %"
    assert why in top.text("automatic")


@pytest.mark.parametrize(
    ("typed", "walk"), [("1,500", "300 h"), ("2.5 km", "30 min"), (".5", "6 min")]
)
def test_travel_takes_thousands_and_decimals(typed, walk):
    top = TableTop("rules/travel").tap("Clear").type("Distance", typed)
    assert walk in top.text("way-races.human")


@pytest.mark.parametrize(("typed", "why"), [("2,5", "only mark thousands"), ("0", "above 0")])
def test_travel_gives_no_answer_from_a_refused_box(typed, why):
    top = TableTop("rules/travel").type("Distance", typed).type("Waves", "high")
    assert why in top.text("journey")
    assert top.node("way-races.human") is None
    assert "It can cross" not in top.text("reckoners")


@pytest.mark.parametrize("example", example_fights())
def test_a_line_of_up_next_opens_as_the_action_that_it_shows(example):
    top = TableTop().send("open-example", value=example)
    top.play(Initiative(order=tuple(top.fight.sides)))
    for _ in top.fight.sides * 2:
        while top.node("asking"):
            top.tap("30 m", within="asking")
        for line in top.app.up_next.listed.agenda.lines:
            top.send("next-change", value=lot_of(line).key)
            shown, drafted = line.actions[-1], top.app.form.action
            if isinstance(shown, Attack) and len(line.actions) == 1:
                for name in ("by", "targets", "weapon", "seu", "aimed"):
                    assert getattr(drafted, name) == getattr(shown, name)
                assert top.app.foresight.hits == line.chance
            elif isinstance(shown, Move | Walk | Advance | Act | SquadMove | SquadAttack):
                assert drafted == shown
            top.send("start-over")
        top.send("next-lead")
        while top.node("prompt"):
            top.tap("Roll it for me") if top.node("roll") else top.go_on()


def test_a_line_fires_at_whom_it_names_with_the_chance_that_it_shows():
    top = TableTop().open_scenario(shoot_out(real_dice=True)).tap("20 m", within="asking")
    top.play(Initiative(order=("Party",)))
    line = next(each for each in top.node("lines").walk() if each.text.startswith("Cy"))
    top.send("next-do", value="attack cy")
    assert f"at {top.text('prompt-target').removeprefix('Cy at ')}," in line.text
    assert line.text.endswith(f" {needs(top.app.desk.prompt.question)} %")
