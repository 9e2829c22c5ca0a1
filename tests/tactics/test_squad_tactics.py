"""Squads, as Run them plays them."""

import pytest

from sfcore import EndTurn, resolve
from sfcore.model.actions import RunSide
from sfcore.rules.space.grid import squares_apart
from tests.support.table import play, set_up


def field(kind="evolved-pack", others=None, **orders):
    return set_up(
        options=["house.squad"],
        reds={"type": kind, "side": "A", "square": [0, 0], **orders},
        blues={"type": "rifle-squad", "side": "B", "square": [6, 0], "sta": 9999},
        **(others or {}),
    )


def square_after(fight, turns):
    for _ in range(turns):
        fight = resolve(resolve(fight, RunSide("A", attacks=False)).fight, EndTurn()).fight
    return fight.squads["reds"].square


@pytest.mark.parametrize(
    ("kind", "stance", "square"),
    [
        ("evolved-pack", "", (5, 0)),
        ("evolved-pack", "hold", (0, 0)),
        ("rifle-squad", "charge", (5, 0)),
        ("rifle-squad", "flee", (-6, 0)),
        ("rifle-squad", "take-cover", (-1, 2)),
    ],
)
def test_a_unit_moves_by_its_stance(kind, stance, square):
    fight = play(field(kind, stance=stance), "paint", ground="hard", squares=[[-1, 2]])
    assert square_after(fight, 2) == square


def test_a_unit_goes_for_its_chosen_target_or_its_ward_and_not_the_hidden():
    greens = {"type": "rifle-squad", "side": "B", "square": [0, -9]}
    assert square_after(field(others={"greens": greens}, target="greens"), 3) == (0, -8)
    hidden = greens | {"square": [0, -3], "hidden": True}
    assert square_after(field(others={"greens": hidden}), 2) == (5, 0)
    friend = {"greens": greens | {"side": "A", "stance": "hold"}}
    assert square_after(field(others=friend, stance="guard", ward="greens"), 3) == (0, -8)


def test_a_unit_goes_round_a_dead_end_of_blocked_squares_or_of_wall():
    cup = [[x, y] for x in range(-1, 4) for y in range(-4, 5) if x == 3 or abs(y) == 4]
    wall = {"kind": "wall", "points": [[-15, 35], [25, 35], [25, -35], [-15, -35]]}
    painted = play(field(), "paint", ground="blocked", squares=cup)
    for fight in (painted, play(field(), "draw", obstacles={"cup": wall})):
        assert squares_apart(square_after(fight, 8), (6, 0)) == 1
