"""A whole turn in a few taps. The page counts every touch, digits included."""

import pytest
from playwright.sync_api import expect

from tests.support.taps import COUNTING, PHONE, open_scenario, tap
from tests.support.whole_turns import chase, shoot_out

# The same turns when each attacker and each target is tapped, and each roll needs OK.
FIRST_BY_HAND, LATER_BY_HAND = 48, 40
# Two of the players hit: the roll to hit, and then the damage.
PLAYERS_ROLL = ("23", "31"), ("78",), ("14", "22"), ("66",)


def counting(page, scenario):
    open_scenario(page, scenario)
    page.evaluate(COUNTING)
    return page


def play_turn(page, setting_up=lambda: None):
    """Follow Up next to the end of the turn. It gives the taps that took."""
    start, turn = page.evaluate("taps"), page.inner_text("#turn")
    setting_up()
    for _ in range(10):
        if page.inner_text("#turn") != turn:
            return page.evaluate("taps") - start
        lead = page.inner_text("#lead")
        page.locator("#lead").tap()
        if page.locator("#prompt").count():
            rolls = [("7",)] if "initiative" in lead else PLAYERS_ROLL
            tap(page.locator("#prompt"), *"".join(each for shot in rolls for each in shot))
            expect(page.locator("#prompt")).to_have_count(0)
    pytest.fail(f"{turn} never ended")


def one_shot_each_and_the_pirates_in_cover(page):
    up_next = page.locator("#up-next")
    tap(up_next, "30 m", "All of Pirates", "Soft", "One shot a turn")
    tap(up_next, "All of Party", "One shot a turn")


def test_turns_with_the_players_on_real_dice(app, record_property):
    counting(app, shoot_out(real_dice=True))
    first = play_turn(app, lambda: one_shot_each_and_the_pirates_in_cover(app))
    later = play_turn(app)
    record_property("taps", (first, later))
    assert first <= min(30, FIRST_BY_HAND // 2)
    assert later <= min(24, LATER_BY_HAND // 2)
    expect(app.locator("#log .entry", has_text="31 to Pirate 1, 22 to Pirate 3")).to_have_count(2)
    expect(app.locator("#row-di")).to_contain_text("190 SEU")
    tap(app, "Members of Pirates")
    expect(app.locator("#row-pirate-4")).to_contain_text("198 bullets")


def test_a_later_turn_on_the_apps_dice_on_a_phone(open_app, record_property):
    page = counting(open_app(viewport=PHONE), shoot_out(real_dice=False))
    assert (
        page.locator("#up-next").bounding_box()["y"] < page.locator("#roster").bounding_box()["y"]
    )
    play_turn(page, lambda: one_shot_each_and_the_pirates_in_cover(page))
    record_property("taps", later := play_turn(page))
    assert later <= 4
    expect(page.locator("#row-di")).to_contain_text("190 SEU")


def test_a_later_turn_of_a_chase(app, record_property):
    counting(app, chase())
    play_turn(app)
    record_property("taps", later := play_turn(app))
    assert later <= 6
    told = app.locator("#log .entry", has=app.locator("[title='Turn 2']")).all_inner_texts()
    assert sum(" hit" in each or " miss" in each for each in told) == 2
    assert any("Explorer drives" in each for each in told)


def test_the_keyboard_takes_each_roll_at_its_last_digit(app):
    counting(app, shoot_out(real_dice=True))
    one_shot_each_and_the_pirates_in_cover(app)
    app.keyboard.type("g0")
    expect(app.locator("#lead")).to_contain_text("Run Party")
    app.keyboard.type("g11\n44")
    expect(app.locator("#prompt")).to_contain_text("takes 44 damage")
    expect(app.locator("#roll")).to_have_value("")
    expect(app.locator("#roll-error")).to_have_count(0)
