"""What the players' window tells: their own figures, the last result, and who won."""

import pytest

from sfcore import actions
from sfcore.dice import Pool
from tests.support.table_top import TableTop

DUEL = """
[characters.ann]
side = "Party"
weapons = ["laser-pistol"]
power = "beltpack"
[characters.guard]
side = "Pirates"
weapons = ["auto-pistol"]
"""


def shooting(top, by, weapon, target, *rolls):
    top.go("fight")
    attack = actions.Attack(by, (target,), weapon, range=5, shots=1)
    top.app.put(top.app.state.open_fight.start(attack, by_hand=True))
    return top.go("fight").type_roll(*rolls).go("players")


def test_their_own_ammunition_power_and_conditions_show_and_nobody_elses():
    top = TableTop().open_scenario(DUEL)
    top.play(actions.Afflict(("ann", "guard"), "entangled")).go("players")
    ours, theirs = top.text("who-is-here").split("Pirates")
    for words in ("45 of 45", "Laser pistol 20 SEU", "50 SEU", "Entangled"):
        assert words in ours
    assert theirs.strip() == "Guard Unhurt"
    assert top.node("map-port") is None


def test_a_knock_out_is_told_as_down_and_decides_the_fight():
    # A roll of 01 or 02 knocks out.
    top = shooting(TableTop().open_scenario(DUEL), "ann", "laser-pistol", "guard", "01", 9, 50)
    assert top.fight.characters["guard"].status == "unconscious"
    assert top.text("public-log") == "1 Ann hits Guard. Guard is down."
    assert top.text("headline") == "Party wins Ann hits Guard. Guard is down."


@pytest.mark.parametrize(
    "action",
    [
        actions.Afflict(("ann",), "unconscious"),
        actions.Afflict(("ann",), "coma"),
        actions.Damage(("ann",), Pool(0, bonus=45)),
        actions.Edit(("ann",), {"stamina": 0}),
    ],
)
def test_whatever_drops_someone_is_told_once(action):
    top = TableTop().open_scenario(DUEL).play(action).go("players")
    assert top.text("headline") == "Pirates win Ann is down."
    assert top.go("fight").tap("Undo").go("players").node("winner") is None


def test_who_is_up_follows_the_turn_and_never_names_someone_hidden():
    lurker = '[characters.lurker]\nside = "Pirates"\nhidden = true'
    top = TableTop().open_scenario(DUEL + lurker).go("players")
    assert top.text("who-is-up") == ""
    top.play(actions.Initiative(order=("Party", "Pirates"))).play(actions.NextStep(4))
    assert (top.text("whose"), top.text("who-is-up")) == ("Party to attack", "Ann")
    shooting(top, "ann", "laser-pistol", "guard", 95)
    assert (top.text("whose"), top.text("who-is-up")) == ("Pirates to attack", "Guard")


@pytest.mark.parametrize("screen", ["fight", "map"])
def test_it_opens_from_either_screen_and_in_the_middle_of_a_roll(screen):
    top = TableTop().open_scenario(DUEL).go(screen)
    assert "Open a second window" in top.tap("Players").text("panel")
    shooting(top.tap("Close the panel"), "ann", "laser-pistol", "guard").go(screen)
    around = top.node(f"{screen}-screen").walk()
    assert [each.text for each in around if each.attrs.get("href") == "players.html"] == ["Players"]
