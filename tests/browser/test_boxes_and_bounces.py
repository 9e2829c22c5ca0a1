"""A box shows what is in use, and a bounced finger acts once."""

import time

from playwright.sync_api import expect

from tests.support.random_hands import RandomHands
from tests.support.taps import PHONE, go_to, open_scenario, row, tap, type_roll

YARD = """
[characters.ann]
side = "party"
weapons = ["laser-pistol"]
at = [0, 0]
[characters.bo]
side = "thugs"
sta = 400
at = [10, 0]
[characters.cy]
side = "thugs"
at = [20, 20]
"""


class Touching:
    def __init__(self, page):
        self.page, self.run = page, page.evaluate

    def tap(self, selector):
        self.page.tap(selector)

    def type(self, selector, text):
        self.page.tap(selector)
        self.page.keyboard.press("Control+A")
        self.page.keyboard.type(text) if text else self.page.keyboard.press("Delete")

    def tab(self):
        self.page.keyboard.press("Tab")


def middle(page, selector):
    control = page.locator(selector).first
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def quick_taps(page, *selectors, lag=0):
    """Taps 120 ms apart where these now are, which reach the page `lag` seconds apart."""
    points = [middle(page, each) for each in selectors]
    session = page.context.new_cdp_session(page)
    page.wait_for_timeout(700)
    page.evaluate("window.hurried = true")
    start = time.time() - 0.12 * len(points)
    for number, point in enumerate(points):
        for kind, touches, after in (("touchStart", [point], 0), ("touchEnd", [], 0.03)):
            when = start + 0.12 * number + after
            event = {"type": kind, "touchPoints": touches, "timestamp": when}
            session.send("Input.dispatchTouchEvent", event)
        page.wait_for_timeout(50 + 1000 * lag)
    page.evaluate("window.hurried = false")


def bounce(page, selector, lag=0):
    quick_taps(page, selector, selector, lag=lag)


def test_every_box_shows_what_is_in_use_whatever_is_typed_and_tapped(app):
    RandomHands(Touching(app), seed=1).play(14)


def test_typed_text_is_sent_before_a_drag_a_press_of_the_mouse_or_going_back(app):
    open_scenario(app, YARD)
    go_to(app, "Map")
    app.locator(".token[value=ann]").tap()
    tap(app, "Sheet", "Name and side")
    name = app.get_by_label("Name", exact=True)
    name.fill("Anna")
    start = middle(app, ".token[value=bo]")
    app.mouse.move(**start)
    app.mouse.down()
    app.mouse.move(start["x"] + 40, start["y"] + 40, steps=3)
    app.mouse.up()
    expect(app.locator(".token[value=ann]")).to_contain_text("Anna")

    go_to(app, "Fight")
    row(app, "ann")
    tap(app, "Sheet", "Name and side")
    name.fill("")
    app.get_by_role("button", name="End turn").click(delay=200)
    expect(app.locator("#turn")).to_have_text("Turn 2")

    row(app, "ann")
    tap(app, "Sheet", "Name and side")
    name.fill("Annabel")
    app.go_back()
    expect(app.locator(".token[value=ann]")).to_contain_text("Annabel")


def test_a_bounce_acts_once_and_quick_runs_all_count(app):
    open_scenario(app, YARD)
    bounce(app, "[data-do=end-turn]", lag=0.5)
    expect(app.locator("#turn")).to_have_text("Turn 2")
    quick_taps(app, "#row-ann", "#row-bo")
    bounce(app, "[aria-label='More Dial']")
    expect(app.get_by_label("Dial SEU")).to_have_value("7")
    bounce(app, "#go")
    tap(app, "Undo")
    expect(app.locator("#turn")).to_have_text("Turn 2")
    tap(app, "Undo")
    expect(app.locator("#turn")).to_have_text("Turn 1")
    bounce(app, "[data-do=redo]")
    expect(app.locator("[data-do=redo]")).to_be_disabled()

    row(app, "ann", "bo")
    bounce(app, "[value=by-hand]")
    expect(app.locator("#roll")).to_be_focused()
    bounce(app, "[data-do=keypad][value='1']")
    expect(app.locator("#prompt .roll")).to_have_text(["d100 11"])
    # The second of these is the first again, and must not begin the next roll.
    app.keyboard.press("Escape")
    tap(app, "Type dice", "0")
    bounce(app, "[data-do=keypad][value='7']")
    expect(app.locator("#prompt-name")).to_have_text("Damage")
    expect(app.locator("#roll")).to_have_value("")
    expect(app.locator("#roll-doubt")).to_contain_text("A tap on 7")


def test_a_tap_on_a_number_selects_it(app):
    open_scenario(app, YARD)
    row(app, "ann", "bo")
    dial = app.get_by_label("Dial SEU")
    dial.tap()
    app.keyboard.type("12")
    expect(dial).to_have_value("12")


def test_a_bounce_spares_the_button_that_moves_under_the_finger(app):
    open_scenario(app, YARD)
    for ident in ("ann", "bo", "cy"):
        app.keyboard.press("Escape")
        row(app, ident)
        tap(app, "Sheet", "Keep in Library")
    go_to(app, "Library")
    expect(app.locator("[data-do=discard]")).to_have_count(3)
    bounce(app, "[data-do=discard]", lag=0.3)
    expect(app.locator("[data-do=discard]")).to_have_count(2)


def test_a_stray_tap_on_a_phone_points_at_the_waiting_roll(open_app):
    page = open_app(viewport=PHONE)
    open_scenario(page, YARD)
    row(page, "ann", "bo")
    tap(page, "Type dice")
    type_roll(page, "04")
    page.locator("#row-cy").dispatch_event("click")
    expect(page.locator("#notice")).to_contain_text("is waiting")
    for part in ("#notice", "#roll"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#roll")).to_be_focused()
    expect(page.locator("#prompt")).to_contain_text("Ann hits Bo")
