"""What the bar at the foot of a phone is given to show, and what Again repeats."""

from sfcore.model.actions import Attack, GroupAttack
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
    top.tap("Doze grenade", "Type dice")
    for _ in range(top.fight.characters["ann"].weapons[0].loaded - 1):
        roll_out(top)
        assert top.text("go").startswith("Again")
        top.tap("Type dice")
    assert "0 left" in roll_out(top).text("result")
    assert top.app.form.action is None


def test_a_member_whose_weapon_is_spent_is_left_out_of_a_groups_again():
    top = TableTop("fight").open_scenario("""
characters.ann = { side = "Party", group = "Pair", at = [0, 0], weapons = ["laser-pistol"] }
characters.bob = { side = "Party", group = "Pair", at = [0, 2], weapons = ["doze-grenade"] }
characters.guard = { side = "Pirates", at = [12, 0], sta = 500 }
""")
    shot, throw = (
        Attack("ann", ("guard",), "laser-pistol"),
        Attack("bob", ("guard",), "doze-grenade"),
    )
    while top.fight.characters["bob"].weapons[0].loaded:
        top.app.put(top.app.desk.start(GroupAttack((shot, throw)), force=True))
        while top.go("fight").node("prompt"):
            top.tap("Go on")
    assert [each.by for each in top.app.form.action.attacks] == ["ann"]
