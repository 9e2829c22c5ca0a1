"""On a map, players who lose the initiative move first, whether or not a move is proposed."""

import pytest

from referee.update import for_players
from sfcore.model.actions import Edit, Initiative
from sfcore.rules.turn.initiative import Phase
from sfcore.rules.turn.progress import still_to_play
from tests.support.table_top import TableTop

STAND_OFF = """
[characters.ann]
side = "Party"
weapons = ["laser-pistol"]
at = [0, 0]
[characters.bo]
side = "Party"
weapons = ["laser-pistol"]
at = [0, 4]
[characters.thug]
side = "Gang"
weapons = ["laser-pistol"]
at = [5, 0]
"""


def stand_off(*order, text=STAND_OFF):
    top = TableTop().open_scenario(text).go("map")
    top.play(Edit(("ann", "bo"), {"stance": "hold"}))
    return top.play(Initiative(order=order))


def lit(top):
    return next(n.text for n in top.node("turn-bar").walk() if "aria-current" in n.attrs)


def test_their_move_is_lit_and_told_and_costs_no_tap():
    top = stand_off("Gang", "Party")
    assert (lit(top), top.text("move-first")[:20]) == ("Party Move", "Party may move first")
    assert "Party to move" in for_players(top.app)[0]
    top.tap("Run Gang")
    assert top.fight.characters["thug"].acted_on == 1
    assert top.node("move-first") is None


@pytest.mark.parametrize("order", [("Gang", "Party"), ("Party", "Gang")])
def test_a_drag_straight_after_initiative_is_a_walk(order):
    top = stand_off(*order).send("map-drop", "ann", "[-8, 0]")
    assert "Ann walks 8 m" in top.text("play")


def test_it_waits_until_the_last_of_them_has_moved():
    top = stand_off("Gang", "Party").send("map-drop", "ann", "[-8, 0]")
    assert top.node("move-first")
    assert top.send("map-drop", "bo", "[-8, 4]").node("move-first") is None


def test_nothing_waits_for_the_winners_or_with_no_map():
    assert stand_off("Party", "Gang").node("move-first") is None
    no_map = "\n".join(each for each in STAND_OFF.splitlines() if not each.startswith("at ="))
    assert stand_off("Gang", "Party", text=no_map).node("move-first") is None


@pytest.mark.parametrize("order", [("Gang", "Party"), ("Party", "Gang")])
@pytest.mark.parametrize("step", range(1, 6))
def test_the_hint_says_what_a_tap_will_do(order, step):
    top = stand_off(*order).send("step", value=str(step))
    hint = top.text("readout")
    panel = top.send("map-tap", value="ann").app.desk.panel
    assert {"move": "Tap whoever moves", "attack": "Tap an attacker"}[panel] in hint


def test_a_dead_riders_stopped_cycle_is_not_due_to_move():
    cycle = '[characters.gorp]\nside = "Gang"\n[vehicles.bike]\ntype = "hover-cycle"\n'
    top = stand_off("Party", "Gang", text=STAND_OFF + cycle + 'driver = "gorp"\nat = [9, 9]\n')
    assert ("bike", Phase("move", "Gang")) in still_to_play(top.fight)
    top.play(Edit(("gorp",), {"stamina": -40}))
    assert "bike" not in dict(still_to_play(top.fight))
