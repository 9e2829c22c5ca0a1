"""Tokens, taps and keys close to walls and doors, played with no browser."""

import json

import pytest

from sfcore.model.actions import Attack
from sfcore.wording.players_view import players_view
from tests.referee.map.test_drawing_screen import drawing, hut, shapes, stroke
from tests.referee.map.test_map_screen import example, ground, token
from tests.support.table import step

DECK = "deck-boarding"


def dropped(top, ident, *at):
    return top.send("map-drop", ident, json.dumps(at)).fight.characters[ident].at


def tokens(top):
    return [n for n in top.node("map-world").walk() if "token" in n.attrs.get("class", "").split()]


@pytest.mark.parametrize(
    ("finger", "lands"), [((15, 0.3), (15, 1)), ((15, -0.3), (15, -1)), ((19.8, 9.7), (19, 9))]
)
def test_a_token_lands_on_the_side_of_the_wall_where_it_was_dropped(finger, lands):
    assert dropped(hut().tap("Draw"), "ann", *finger) == lands


def test_an_open_doorway_can_be_stood_in():
    assert dropped(ground(hut().tap("Draw"), 7, 0), "ann", 7, 0.3) == (7, 0)


def test_someone_steps_out_of_a_wall_that_is_drawn_through_them():
    top = stroke(drawing("Wall"), (-20, -10), (-20, 10))
    assert top.fight.characters["ann"].at in {(-19, 0), (-21, 0)}
    assert top.tap("Undo").fight.characters["ann"].at == (-20, 0)


def test_nobody_is_put_down_in_a_wall():
    top = hut().play(step("place", targets="ann", at=[15, 0]))
    assert top.fight.characters["ann"].at == (15, -1)


def test_a_door_under_a_token_has_a_button():
    top = hut().tap("Draw")
    dropped(top, "ann", 7, -1)
    assert token(top, "ann").tap("Open the north door").fight.obstacles["door-1"].open
    assert not top.tap("Shut the north door").fight.obstacles["door-1"].open
    dropped(top, "ann", 7, -4)
    assert "door" not in top.text("map-strips")


def test_a_key_moves_the_selected_obstacle_a_square_with_its_door():
    top = ground(hut().tap("Select"), 15, 6).send("map-nudge", value="[0, -1]")
    assert shapes(top) == [
        ("building", [(0, -5), (20, -5), (20, 5), (0, 5)]),
        ("door", [(5, -5), (10, -5)]),
    ]


def test_a_door_that_is_shot_at_shows_its_points_and_never_gets_a_token():
    top = token(example(DECK), "sefa")
    before, button = len(tokens(top)), next(b for b in top.buttons() if "100 points" in b.text)
    offered = int(button.text.split()[1])
    top.press(button)
    (door,) = top.fight.structures
    assert isinstance(top.app.form.action, Attack)
    assert f"{offered} m" in top.text("map-marks")
    top.play(step("damage", targets=door, points=40))
    assert "60 of 100" in top.text("map-marks")
    top.play(step("damage", targets=door, points=60))
    assert "of 100" not in top.text("map-marks")
    assert len(tokens(top)) == before
    assert "Door" not in [each.token.name for each in players_view(top.fight).listed]
