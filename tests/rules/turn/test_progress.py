"""The steps of the turn follow play."""

import pytest

from sfcore.errors import BadInputError
from sfcore.play.attempt import Attempt
from sfcore.play.journal import entry_for, undone
from sfcore.rules.turn.initiative import sequence
from tests.support.table import outcome, play, set_up, step

MISS = [99]


def begun(**more):
    """Red has won the initiative."""
    sides = {"ann": "red", "al": "red", "bob": "blue"}
    people = {k: {"side": side, "weapons": ["laser-pistol"]} for k, side in sides.items()}
    sheets = {k: people.get(k, {}) | more.get(k, {}) for k in people | more}
    return play(set_up(**sheets), "initiative", order=["red", "blue"])


def shot(by, target, **more):
    return {"by": by, "targets": target, "weapon": "laser-pistol", "range": 10, "shots": 1} | more


def fire(fight, by, target, **more):
    return play(fight, "attack", MISS, **shot(by, target, **more))


def lit(fight):
    return tuple(sequence(fight)[fight.step])


def test_an_attack_brings_on_its_step_and_the_last_of_a_side_ends_it():
    fight = begun()
    assert lit(fight) == ("declare", "blue")
    assert lit(fight := fire(fight, "ann", "bob")) == ("attack", "red")
    assert lit(fight := play(fight, "wait", by="al")) == ("attack", "blue")
    assert lit(fire(fight, "bob", "ann")) == ("attack", "blue")


def test_a_side_that_was_jumped_over_still_gets_its_attacks():
    assert lit(fire(begun(), "bob", "ann")) == ("attack", "red")


def test_the_step_moves_on_when_the_last_in_it_drops():
    fight = fire(begun(), "ann", "bob")
    assert lit(play(fight, "damage", targets="al", points=99)) == ("attack", "blue")


def test_moves_go_by_side():
    fight = begun(bob={"at": [0, 0]}, ann={"at": [0, 30]})
    assert lit(fight := play(fight, "walk", by="bob", to=[0, 5])) == ("move", "red")
    assert lit(fight := play(fight, "walk", by="ann", to=[0, 25])) == ("move", "red")
    assert lit(play(fight, "pass", by="al", move=True)) == ("attack", "red")
    car = {"type": "ground-car", "speed": 40, "driver": "bob", "at": [0, 0]}
    assert lit(play(begun(car=car), "straight-on")) == ("move", "red")


def test_an_opportunity_shot_an_edit_and_a_chosen_step_stay_where_they_are():
    moving = play(begun(), "next-step")
    assert lit(moving) == ("move", "blue")
    assert lit(fire(moving, "ann", "bob", opportunity=True)) == ("move", "blue")
    assert lit(play(moving, "damage", targets="al", points=1)) == ("move", "blue")


def test_undo_takes_the_step_back_with_the_action():
    fight, fields = begun(), shot("ann", "bob")
    result = outcome(fight, "attack", MISS, **fields)
    assert (
        undone(result.fight, entry_for(fight, Attempt(step("attack", **fields)), result)) == fight
    )


def test_running_a_side_ends_its_step_though_nobody_moved():
    fight = play(begun(), "range", by="red", target="blue", meters=10)
    assert lit(play(fight, "run-side", side="blue", attacks=False)) == ("move", "red")
    assert lit(play(fight, "run-side", [99, 99], side="red")) == ("attack", "blue")


def test_someone_helpless_holds_up_no_step():
    fight = play(begun(), "afflict", targets="al", condition="entangled", turns=3)
    assert lit(fire(fight, "ann", "bob")) == ("attack", "blue")


def test_a_pass_gives_up_the_action_or_only_the_move():
    fight = begun(car={"type": "ground-car", "speed": 40, "driver": "bob", "at": [0, 0]})
    assert lit(play(fight, "pass", by=["ann", "al"])) == ("attack", "blue")
    assert play(fight, "pass", by="ann", move=True).characters["ann"].acted_on is None
    assert play(fight, "pass", by="car", move=True).vehicles["car"].at == (0, 40)
    with pytest.raises(BadInputError, match="no action to pass"):
        play(fight, "pass", by="car")
