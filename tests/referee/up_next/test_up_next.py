"""Up next, played by its labels."""

import re
from itertools import count
from random import Random

import pytest

from referee import update
from referee.fight.examples import example_fights
from referee.map.players import view_of
from sfcore.model.actions import Initiative, RunSide
from sfcore.play.agenda import agenda
from tests.referee.test_random_taps import tap_anything
from tests.support.table_top import TableTop
from tests.support.whole_turns import PLAYERS, shoot_out


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    seeds = count()
    monkeypatch.setattr(update, "randbits", lambda _: next(seeds))


def begun(first="Party", *, real_dice=False, text=None):
    top = TableTop().open_scenario(text or shoot_out(real_dice=real_dice))
    return top.tap("20 m", within="asking").play(Initiative(order=(first,)))


def go(top):
    return top.press(top.node("lead"))


def lines(top):
    listed = top.node("lines")
    every = (n for n in listed.walk() if "words" in n.attrs.get("class", "")) if listed else ()
    return [each.text for each in every]


def acted(top):
    return [c.name for c in top.fight.characters.values() if c.acted_on == top.fight.turn]


def test_a_turn_is_initiative_each_side_and_its_end():
    top = TableTop().open_scenario(shoot_out(real_dice=False)).tap("20 m", within="asking")
    assert top.node("asking") is None
    leads = []
    while top.fight.turn == 1:
        leads.append(top.text("lead"))
        if "End turn" in leads[-1]:
            assert not any("aria-current" in each.attrs for each in top.buttons("turn-bar"))
        go(top)
    first, *runs, last = leads
    assert (first, last) == ("Roll initiative to begin turn 1", "End turn all have acted")
    assert sorted(runs) == ["Run Party 4 to act", "Run Pirates 4 to act"]


def test_a_missing_range_is_asked_for_once_and_holds_up_only_the_run():
    top = TableTop().open_scenario(shoot_out(real_dice=False)).play(Initiative(order=("Party",)))
    assert "How far apart are Party and Pirates" in top.text("asking")
    assert "disabled" in top.node("lead").attrs
    key = top.node("asked-range").attrs["data-key"]
    assert "The range" in top.send("range-give", key, "far").text("notice")
    top.send("range-give", key, "18 m")
    assert top.node("asking") is None
    assert go(go(top)).node("asking") is None
    assert len(acted(top)) == 8


def test_one_tap_does_a_line_and_it_leaves_the_list():
    top = begun()
    assert [each.split()[0] for each in lines(top)] == list(PLAYERS)
    top.send("next-do", value="attack bo")
    assert acted(top) == ["Bo"]
    assert [each.split()[0] for each in lines(top)] == ["Ann", "Cy", "Di"]


def test_a_changed_line_is_what_is_proposed_next_turn():
    top = begun().tap("Bo", within="lines")
    assert top.app.form.action.targets == ("pirate-2",)
    top.tap("1", within="Shots").type("Dial", 3).send("go").tap("End turn")
    top.play(Initiative(order=("Party",)))
    assert "Bo Laser pistol at Pirate 2, 3 SEU" in lines(top)


def test_a_passed_line_spends_nothing_and_comes_back_with_undo():
    top = begun()
    before = top.fight
    go(top.tap("Pass Ann"))
    assert top.fight.characters["ann"].weapons == before.characters["ann"].weapons
    assert top.tap("Undo", "Undo").fight == before


def test_a_group_is_one_line_that_unfolds():
    top = begun("Pirates")
    assert lines(top) == ["Pirates Automatic pistol at Ann, Bo, Cy and Di"]
    assert len(lines(top.tap("4 lines of Pirates"))) == 5
    top.tap("Pass Pirate 1", "Pirates", within="lines")
    assert top.app.desk.draft.actor == "group:Pirates"


def test_a_long_list_shows_the_first_few():
    text = shoot_out(real_dice=False, pirates=11).replace('group = "Pirates"', "")
    top = begun("Pirates", text=text)
    assert len(lines(top)) == 8
    assert len(lines(top.tap("Show 3 more"))) == 11


def test_a_run_stops_for_real_dice_tells_who_hit_whom_and_is_one_undo():
    top = begun(real_dice=True).tap("All of Party", "One shot a turn")
    before = top.fight
    assert go(top).text("prompt-target") == "Ann at Pirate 1"
    top.type_roll("11", 12, 99, "13", 20, 99)
    assert top.text("account") == (
        "Ann hits Pirate 1. Bo and Di miss. Cy hits Pirate 3. "
        "Damage: 12 to Pirate 1, 20 to Pirate 3."
    )
    dice = [each for each in top.buttons("result") if each.attrs["data-do"] == "ask-again"]
    assert len(dice) == 6
    assert "Bo hits Pirate 2" in top.press(dice[2]).type_roll("12", 30).text("account")
    assert top.tap("Undo").fight == before


def test_those_who_must_close_in_move_in_their_own_step():
    text = shoot_out(real_dice=False).replace("auto-pistol", "knife").replace("ammo = { knife", "#")
    top = begun(text=text)
    assert top.text("lead") == "Run Pirates 4 to move"
    assert go(top).text("lead").startswith("Run Party")
    assert go(top.tap("Undo", "Pass Pirates")).fight.places == begun(text=text).fight.places

    top = begun("Pirates", text=text)
    assert top.text("lead") == "Run Pirates 4 to move, 4 to act"
    assert go(top).app.desk.result.attempt.action == RunSide("Pirates")


def test_orders_are_two_taps_for_one_a_group_or_a_side_and_show_on_the_line():
    top = begun().tap("Orders for Ann", "Guard").tap("Cy", within="Guards")
    top.tap("Pirate 4", within="Chosen target")
    assert lines(top)[0].startswith("Ann Guard Cy, after Pirate 4 Laser pistol at Pirate 4")
    top.tap("All of Pirates", "Flee")
    assert {c.stance for c in top.fight.characters.values() if c.group} == {"flee"}
    assert "All of Party Orders vary All of Pirates Flee" in top.text("order-chips")


def test_orders_given_while_preparing_come_into_the_fight():
    top = TableTop().open_scenario(shoot_out(real_dice=False))
    top.send("party-of-side", value="Party").send("party-end-fight")
    top.send("encounter-example", value="street-gunfight")
    top.send("encounter-edit", value=top.app.state.encounters[0].id)
    top.press(top.buttons("order-chips")[0]).tap("Hold", within="Stance")
    assert any(each.stance == "hold" for each in top.tap("Start").fight.characters.values())


def test_the_map_has_it_too_and_a_tap_from_behind_a_panel_does_nothing():
    top = begun().go("map")
    assert len(lines(top)) == 4
    before = top.send("tap", value="ann").fight
    assert "inert" in top.node("up-next").attrs
    assert top.send("next-lead").send("next-do", value="attack bo").fight == before


@pytest.mark.parametrize("example", example_fights())
def test_one_person_plays_an_example_on_by_the_one_button(example):
    top = TableTop().send("open-example", value=example)
    last = top.fight.turn + 3
    for _ in range(60):
        if top.node("decided") or top.fight.turn == last:
            return
        if top.node("prompt"):
            top.tap("Roll it for me") if top.node("roll") else top.go_on()
        elif top.node("asking"):
            top.tap("30 m", within="asking")
        else:
            go(top)
        assert not top.node("notice")
    pytest.fail(f"it is stuck at {top.text('lead')}")


@pytest.mark.parametrize("example", example_fights())
def test_the_list_is_the_same_as_one_worked_out_afresh_whatever_is_tapped(example):
    top, random = TableTop().send("open-example", value=example), Random(example)
    for _ in range(25):
        tap_anything(top, random)
        if top.app.up_next.in_use:
            assert top.app.up_next.listed.agenda == agenda(top.fight)


def test_the_dial_of_the_last_attack_does_not_stand_over_the_prompts_of_a_run():
    top = begun(real_dice=True)
    first = next(
        each for each in top.node("lines").walk() if each.attrs.get("data-do") == "next-change"
    )
    top.press(first).press(top.node("go"))
    assert top.node("prompt")
    assert top.node("chance")
    while top.node("prompt"):
        top.type_roll(99)
    assert top.text("go") == "Again"
    while not top.node("prompt"):
        go(top)
    assert not top.node("chance")


@pytest.mark.parametrize("example", ["street-gunfight", "highway-chase"])
def test_the_lit_step_and_the_players_heading_are_where_up_next_is(example):
    top = TableTop().send("open-example", value=example)
    for _ in range(10):
        lit = [each.text for each in top.buttons("turn-bar") if "aria-current" in each.attrs]
        heading = view_of(top.app, top.app.state.open_fight).whose
        if run := re.match(r"Run (.+?) \d+ to (move|act)", top.text("lead")):
            side, kind = run[1], {"move": "move", "act": "attack"}[run[2]]
            assert (lit, heading) == ([f"{side} {kind.capitalize()}"], f"{side} to {kind}")
        elif "End turn" in top.text("lead"):
            assert (lit, heading) == ([], "End of the turn")
        else:
            assert (lit, heading) == (["Initiative"], "Roll for initiative")
        if go(top).app.up_next.listed.decided:
            break
