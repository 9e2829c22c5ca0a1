"""What is in sight, on a phone and on an upright tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_map import open_example, scale
from tests.support.taps import PHONE, go_to, open_scenario, row, tap
from tests.support.whole_turns import shoot_out

UPRIGHT = {"width": 820, "height": 1180}
# Whether a tap just inside its top, and one just inside its foot, would land on it.
IN_SIGHT = """(selector) => {
  const part = document.querySelector(selector);
  const { left, top, bottom, width } = part.getBoundingClientRect();
  const found = (y) => document.elementFromPoint(left + width / 2, y);
  return [top + 3, bottom - 3].every((y) => part.contains(found(y)));
}"""


def in_sight(page, *selectors):
    for selector in selectors:
        page.wait_for_function(IN_SIGHT, arg=selector)


def test_a_phone_shows_what_a_tap_opens_and_a_result_covers_nothing(open_app):
    page = open_app(viewport=PHONE)
    open_scenario(page, shoot_out(real_dice=False))
    tap(page.locator("#up-next"), "30 m")
    page.get_by_role("slider").first.tap()
    in_sight(page, "#panel")
    tap(page, "Close the panel")
    row(page, "di")
    tap(page, "Act")
    in_sight(page, "#panel")
    tap(page, "Ability check")
    in_sight(page, "#panel [aria-label=Ability]")
    tap(page, "Close the panel")

    while not page.locator("[data-do=next-do] small").count():
        page.locator("#lead").tap()
    page.locator("[data-do=next-do]:has(small)").first.tap()
    expect(page.locator("#in-brief")).to_contain_text(" ")
    page.locator("#turn").scroll_into_view_if_needed()
    in_sight(page, "#lead", "#lines > :first-child", "#in-brief", ".dock-lead")
    expect(page.locator("#go")).to_be_hidden()
    page.locator("#in-brief").tap()
    in_sight(page, "#result", "#dock")


def test_a_phone_holds_the_weapons_in_sight_while_a_target_is_picked(open_app):
    page = open_app(viewport=PHONE)
    open_scenario(page, shoot_out(real_dice=False))
    tap(page.locator("#up-next"), "30 m")
    rows = page.locator("#roster .row")
    rows.first.tap()
    in_sight(page, "#panel", "#panel [aria-label=Weapon]")
    rows.last.tap()
    expect(page.locator("#go")).to_be_enabled()
    in_sight(page, "#panel [aria-label=Weapon]")


def test_a_fight_opens_on_the_action_and_a_stack_opens_at_a_tap(open_app):
    page = open_app(viewport=PHONE)
    open_example(page, "Boarders on")
    in_sight(page, "#token-sefa", "#token-jessop")
    close = scale(page)
    tap(page, "Show the whole map")
    assert scale(page) < close * 0.8
    tap(page, "Fit the action")
    assert scale(page) == pytest.approx(close, rel=0.01)
    page.locator("#map-port").press_sequentially("------")
    stack = page.locator("[data-stack]").first
    expect(stack).to_be_visible()
    far, box = scale(page), stack.bounding_box()
    page.touchscreen.tap(box["x"] + 22, box["y"] + 22)
    expect(page.locator("[data-stack]")).to_have_count(0)
    assert scale(page) > far
    expect(page.locator(".token.actor")).to_have_count(0)


def test_an_upright_tablet_in_mid_roll_and_after(open_app):
    page = open_app(viewport=UPRIGHT)
    open_example(page, "Boarders on")
    go_to(page, "Fight")
    roster = page.locator("#roster").bounding_box()
    assert roster["y"] + roster["height"] > UPRIGHT["height"] - 20
    row(page, "tchak", "lund")
    page.get_by_text("Odds in full").tap()
    in_sight(page, "#odds-in-full")
    tap(page, "Type dice", "9")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Players").tap()
    expect(opened.value.locator(".token")).to_have_count(6)
    page.bring_to_front()
    for screen in ("Fight", "Map"):
        go_to(page, screen)
        expect(page.locator("#roll")).to_have_value("9")
        in_sight(page, ".keypad")
    tap(page, "Cancel the action", "Type dice")
    while page.locator("#prompt").count():
        tap(page, "Miss")
    for screen in ("Map", "Fight"):
        go_to(page, screen)
        in_sight(page, "#result .story > :first-child", "#lead", "#go")


def test_beside_the_map_a_result_is_in_sight_and_run_stays_put(app):
    open_scenario(app, shoot_out(real_dice=False))
    go_to(app, "Map")
    tap(app, "Lay all out")
    lead = app.locator("#lead")
    place = lead.bounding_box()
    for _ in range(6):
        lead.tap()
        in_sight(app, "#lead", "#result :is(#toll, .story > li)")
        assert lead.bounding_box() == place
    app.locator("#play > .scroll").evaluate("(column) => column.scrollBy(0, 999)")
    tap(app, "End turn")
    in_sight(app, "#lead", "#result .story > li")
