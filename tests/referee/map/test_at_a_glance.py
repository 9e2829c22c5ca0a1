"""Shapes, sizes, shots and the ways that tokens glide along."""

import pytest

from sfcore import actions, resolve
from sfcore.play.attempt import Attempt
from sfcore.play.journal import entry_for
from sfcore.play.shots import Shot, recent_fire, shots_of
from sfcore.play.tokens import build_of
from sfcore.rulebook import standard_rulebook
from tests.support.table_top import TableTop

STREET = """
[characters.ann]
side = "Party"
at = [0, 0]
weapons = ["laser-pistol"]
[characters.guard]
side = "Gang"
at = [10, 0]
[vehicles.van]
type = "explorer"
at = [0, 20]
speed = 30
"""


@pytest.mark.parametrize(
    ("cells", "like"),
    [
        ({"kind": "ground", "seats": 1, "cycle": True, "terrain": "hover"}, "hover-cycle"),
        (
            {"kind": "ground", "seats": 2, "cargo_kg": 30000, "terrain": "tracked"},
            "hover-transport",
        ),
        ({"kind": "ground", "seats": 4, "terrain": "wheeled"}, "ground-car"),
        ({"kind": "flier", "seats": 2, "terrain": "flying"}, "jetcopter"),
        ({"kind": "flier", "seats": 2, "terrain": "flying", "shape": "aircar"}, "aircar"),
    ],
)
def test_a_home_made_vehicle_is_drawn_like_its_nearest_kin(cells, like):
    row = {"name": "Mine", "top_speed": 200, **cells}
    book = standard_rulebook().edited({"vehicles": {"rows": {"mine": row}}})
    kin = book.vehicles[like]
    assert build_of(book, book.vehicles["mine"]) == (kin.shape, kin.length)


def test_a_shot_shows_where_it_was_fired_for_this_turn_and_the_next():
    fight, entries = TableTop().open_scenario(STREET).fight, []

    def play(action, *dice):
        nonlocal fight
        outcome = resolve(fight, action, dice or None, force=True)
        entries.insert(0, entry_for(fight, Attempt(action), outcome))
        fight = outcome.fight
        return shots_of(recent_fire(fight, entries))

    fire = actions.Attack("ann", ("guard",), "laser-pistol", shots=1, seu=1)
    assert play(fire, 95) == (Shot((0, 0), (10, 0), hit=False, age=0),)
    play(fire, 5, 1)
    assert play(fire, 95) == (Shot((0, 0), (10, 0), hit=True, age=0),)
    play(actions.Walk(("guard",), (15, 0)))
    assert play(actions.EndTurn()) == (Shot((0, 0), (10, 0), hit=True, age=1),)
    assert play(actions.EndTurn()) == ()


@pytest.mark.parametrize("screen", ["map", "players"])
def test_a_token_keeps_its_id_and_is_given_its_length_and_its_way(screen):
    def van():
        return next(n.attrs for n in top.page.walk() if "explorer" in n.attrs.get("class", ""))

    top = TableTop().open_scenario(STREET).go(screen)
    before = van()
    top.play(actions.Edit(("guard",), {"hidden": True})).play(actions.StraightOn())
    assert van()["id"] == before["id"]
    assert van()["data-way"] == "0.0 20.0,0.0 50.0"
    assert "--length:7" in van()["style"]
