"""The gap of a chase, for the referee and the players, and ending it with a tap."""

import pytest

from referee.map.players import players_html, view_of
from sfcore.model.actions import Edit, Move
from tests.support.table_top import TableTop

_CHASE = """
players = "Party"
characters.ann = {{ side = "Party" }}
characters.bob = {{ side = "Thieves" }}
characters.thug = {{ side = "Thieves", aboard = "van" }}
vehicles.car = {{ type = "hover-car", driver = "ann", speed = 120 {} }}
vehicles.van = {{ type = "ground-car", driver = "bob", speed = 100 {} }}
{}
"""
ON_THE_MAP = _CHASE.format(", at = [0, 0]", ", at = [0, 70]", "")
_RANGE = 'steps = [{ action = "range", by = "car", target = "van", meters = 70, chases = true }]'
NO_MAP = _CHASE.format("", "", _RANGE)
both_ways = pytest.mark.parametrize("text", [ON_THE_MAP, NO_MAP], ids=["map", "no map"])


def window(top):
    return players_html(view_of(top.app, top.app.state.open_fight))


@both_ways
def test_the_gap_is_under_the_lead_and_the_players_are_not_told_the_speed(text):
    top = TableTop().open_scenario(text)
    assert "Car is 70 m behind Van Closing by 20 m a turn" in top.text("chase-1")
    assert "Car is 70 m behind Van. Closing." in window(top)
    assert "170 m behind Van Car has yet to move" in top.play(Move("van")).text("chase-1")


@both_ways
def test_one_tap_lets_them_get_away_and_the_end_is_offered_and_told(text):
    top = TableTop().open_scenario(text).tap("They get away")
    assert top.node("decided")
    assert top.node("chase-1") is None
    assert "Thieves get away" in window(top)
    assert "behind" not in window(top)


@both_ways
@pytest.mark.parametrize("hidden", ["car", "van"])
def test_a_chase_with_a_hidden_end_is_not_in_the_players_window(text, hidden):
    top = TableTop().open_scenario(text).play(Edit((hidden,), {"hidden": True}))
    assert top.node("chase-1")
    assert not view_of(top.app, top.app.state.open_fight).chases


def test_nor_is_one_whose_quarry_is_in_the_fog():
    wall = '[obstacles.wall]\nkind = "wall"\npoints = [[-50, 30], [50, 30]]'
    top = TableTop().open_scenario(ON_THE_MAP + wall)
    assert "behind" in window(top)
    assert "behind" not in window(top.play(Edit((), {"fog": True})))


def test_orders_to_flee_are_not_given_away_before_the_quarry_moves():
    top = TableTop().open_scenario(ON_THE_MAP).play(Edit(("van",), {"stance": "flee", "speed": 0}))
    assert top.node("chase-1")
    assert "behind" not in window(top)
