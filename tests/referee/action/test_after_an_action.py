"""What the bar at the foot of a phone is given to show, and what Again repeats."""

from tests.referee.up_next.test_up_next import begun
from tests.support.table_top import TableTop

DUEL = """
characters.ann = { side = "Party", at = [0, 0], weapons = ["laser-pistol", "vibroknife"] }
characters.guard = { side = "Pirates", at = [5, 0] }
characters.mate = { side = "Pirates", at = [50, 0] }
"""


def leads(top):
    return [each for each in top.node("dock").walk() if each.attrs.get("data-do") == "next-lead"]


def aiming(scenario=DUEL):
    return (
        TableTop("fight")
        .open_scenario(scenario)
        .send("tap", value="ann")
        .send("tap", value="guard")
    )


def roll_out(top):
    """A hit, which the guard shrugs off."""
    return top.type_roll(10, 10)


def test_the_outcome_comes_first_and_the_dice_are_a_tap_away():
    top = aiming().tap("Type dice").type_roll(10, 50)
    assert top.text("in-brief").startswith("Guard is dead. Damage: 50 to Guard. Ann hits Guard.")
    assert "shown" not in top.node("result").attrs["class"]
    assert "shown" in top.press(top.node("in-brief")).node("result").attrs["class"]


def test_the_next_actor_leads_until_the_result_is_opened():
    top = begun(real_dice=False)
    top.press(next(n for n in top.node("lines").walk() if n.attrs.get("data-do") == "next-do"))
    assert leads(top)
    assert not leads(top.press(top.node("in-brief")))
    assert top.text("go") == "Again"
    assert leads(top.tap("Hide the result"))


def test_again_is_not_offered_with_another_weapon():
    top = aiming(DUEL.replace("laser-pistol", "doze-grenade").replace("[5, 0]", "[9, 0]"))
    top.tap("Type dice")
    for _ in range(top.fight.characters["ann"].weapons[0].loaded - 1):
        roll_out(top)
        assert top.text("go").startswith("Again")
        top.tap("Type dice")
    assert "0 left" in roll_out(top).text("result")
    assert top.app.form.action is None
