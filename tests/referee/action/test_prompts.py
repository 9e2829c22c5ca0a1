"""What is asked in the middle of an action, and what is said before a throw."""

import pytest

from sfcore import actions
from sfcore.play.choices.prospect import prospect
from tests.support.table import set_up
from tests.support.table_top import TableTop

FRAG = "fragmentation-grenade"
YARD = f"""
real_dice = ["party"]
[characters.ann]
side = "party"
weapons = ["laser-pistol", "grenade-rifle", "{FRAG}"]
at = [0, 0]
[characters.robot]
kind = "robot"
side = "thugs"
sta = 10
weapons = ["needler-pistol"]
dex = 200
at = [4, 0]
[characters.bo]
side = "thugs"
at = [0, 8]
"""
LOW_WALL = """
[obstacles.crates]
kind = "low-wall"
points = [[-9, 10], [9, 10]]
"""
COPTER = """
[characters.dan]
side = "thugs"
[vehicles.copter]
type = "jetcopter"
driver = "dan"
open = true
altitude = 20
at = [0, 8]
"""


def begun(action, more=""):
    return TableTop().open_scenario(YARD + more).play(action)


def test_each_shot_is_numbered_and_one_tap_rolls_those_at_a_target_who_is_down():
    top = begun(actions.Attack("ann", ("robot",), "laser-pistol", shots=2, seu=2))
    assert (top.text("prompt-shot"), top.node("wasted")) == ("Shot 1 of 2", None)
    assert top.type_roll(20).text("prompt-shot") == "Shot 1 of 2"
    assert top.type_roll(15).text("prompt-shot") == "Shot 2 of 2"
    assert "Robot is already out of action" in top.reloaded().text("wasted")
    top.tap("Roll the rest")
    assert top.node("prompt") is None
    assert sum(each.kind in {"hit", "miss"} for each in top.app.desk.result.events) == 2


def test_a_sleeper_is_spared_the_saves_against_later_needles():
    top = TableTop().open_scenario(YARD)
    needles = actions.Attack("robot", ("ann",), "needler-pistol", shots=3, mode="stun")
    top.app.put(top.app.desk.start(needles, by_hand=True))
    top.go("fight").type_roll(10, 1, 99, 50)
    assert "Ann is already unconscious" in top.text("wasted")
    assert top.tap("Roll the rest").node("prompt") is None


def test_the_rest_stops_at_the_next_attacker():
    shots = actions.Attack("ann", ("robot",), "laser-pistol", shots=2, seu=2)
    ally = '[characters.cy]\nside = "party"\nweapons = ["laser-pistol"]\nat = [1, 1]'
    both = actions.GroupAttack((shots, shots._replace(by="cy", targets=("bo",))))
    top = begun(both, ally).type_roll(20, 15).tap("Roll the rest")
    assert (top.text("prompt-target"), top.text("prompt-shot")) == ("Cy at Bo", "Shot 1 of 2")


@pytest.mark.parametrize(("answer", "north"), [("Yes", 9.9), ("No", 13)])
def test_a_bounce_at_a_wall_is_a_question_of_yes_or_no(answer, north):
    top = begun(actions.Attack("ann", ("bo",), FRAG), LOW_WALL).type_roll(99, 1)
    assert top.text("prompt-name") == "Does it stop at the low wall?"
    top.tap(answer, within="prompt")
    while top.node("roll"):
        top.tap("Roll it for me")
    assert top.fight.bursts[-1].at == pytest.approx((0, north))
    assert f"Does it stop at the low wall? {answer}." in top.text()


def test_a_miss_at_a_fliers_crew_asks_nothing_that_the_map_can_tell():
    top = begun(actions.Attack("ann", ("dan",), FRAG), COPTER).type_roll(99, 1)
    assert top.node("prompt") is None
    assert "It is still in the air, 20 m up." in top.text()
    top = begun(actions.Attack("ann", ("dan",), FRAG), COPTER + "[characters.eve]").type_roll(99, 1)
    assert top.text("prompt-name") == "Is Eve in the blast?"


def test_a_grenade_rifles_miss_on_the_map_asks_nothing():
    far = "[characters.eve]\nat = [0, 40]"
    top = begun(actions.Attack("ann", ("eve",), "grenade-rifle"), far).type_roll(99)
    assert top.node("prompt") is None


def test_a_digit_taken_for_a_bounce_is_owned_up_to_and_the_roll_waits_for_ok():
    top = begun(actions.Attack("ann", ("bo",), "laser-pistol", seu=2)).type_roll(11)
    top.send("bounced-digit", value="1").send("keypad", value="3")
    assert "A tap on 1 came too soon" in top.text("roll-doubt")
    assert top.tap("Delete", "1", "3", "OK", within="prompt").fight.piece("bo").stamina == 45 - 13


@pytest.mark.parametrize(
    ("foe", "friend", "warnings"),
    [
        ([2, 0], [0, 40], ["The blast would catch Ann."]),
        ([2, 0], [3, 0], ["The blast would catch Ann and Cy."]),
        ([10, 0], [11, 0], ["The blast would catch Cy."]),
        ([10, 0], [15, 0], ["A miss could catch Cy."]),
        ([10, 0], [0, 40], []),
    ],
)
def test_a_throw_warns_of_the_thrower_and_friends(foe, friend, warnings):
    ann = {"side": "party", "at": [0, 0], "weapons": [FRAG]}
    fight = set_up(ann=ann, bo={"side": "thugs", "at": foe}, cy={"side": "party", "at": friend})
    attack = actions.Attack("ann", ("bo",), FRAG)
    for throw in (attack, actions.GroupAttack((attack,)), actions.Throw("ann", FRAG, tuple(foe))):
        assert [each.text for each in prospect(fight, throw).objections] == warnings


def test_with_no_map_the_range_tells_that_the_thrower_is_too_near():
    fight = set_up(ann={"weapons": [FRAG]}, bo={})
    near, far = (actions.Attack("ann", ("bo",), FRAG, range=meters) for meters in (3, 4))
    assert [each.text for each in prospect(fight, near).objections] == [
        "The blast would catch Ann."
    ]
    assert not prospect(fight, far).objections
