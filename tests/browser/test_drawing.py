"""Drawing the ground by touch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_map import open_example, pixels, scale, swipe
from tests.support.taps import tap


def test_one_finger_draws_and_two_move_the_map(app, axe):
    open_example(app, "Boarders on the freighter")
    tap(app, "Show the whole map", "Draw")
    origin, chosen = pixels(app, 0, 0), app.locator("#map-sketch .chosen")
    swipe(app, (pixels(app, 0, 14), pixels(app, 12, 22)))
    expect(chosen).to_have_attribute("points", "0.0,14.0 12.0,14.0 12.0,22.0 0.0,22.0")
    assert pixels(app, 0, 0) == pytest.approx(origin, abs=1)

    tap(app, "Select")
    swipe(app, (pixels(app, 6, 18), pixels(app, 10, 18)))
    expect(chosen).to_have_attribute("points", "4.0,14.0 16.0,14.0 16.0,22.0 4.0,22.0")
    swipe(app, (pixels(app, 16, 22), pixels(app, 20, 20)))
    expect(chosen).to_have_attribute("points", "4.0,14.0 20.0,14.0 20.0,20.0 4.0,20.0")
    assert axe(app) == []
    app.locator("#map-port").press("Shift+ArrowUp")
    expect(chosen).to_have_attribute("points", "4.0,16.0 20.0,16.0 20.0,22.0 4.0,22.0")

    tap(app, "Wall")
    paths, as_html = app.locator("#map-obstacles path"), "all => all.map(each => each.outerHTML)"
    k, drawn = scale(app), paths.evaluate_all(as_html)
    swipe(app, ((300, 640), (275, 640)), ((400, 640), (425, 640)))
    expect(app.locator("#map-world")).to_have_attribute("style", re.compile(r"scale\(1\)"))
    assert scale(app) == pytest.approx(1.5 * k, rel=0.05)
    assert paths.evaluate_all(as_html) == drawn

    tap(app, "Close the panel", "Show the whole map")
    swing = app.locator(".o-swing")
    before = swing.get_attribute("d")
    app.touchscreen.tap(*pixels(app, -18, 7))
    expect(swing).not_to_have_attribute("d", before)


def test_a_map_that_is_picked_comes_into_sight(app):
    open_example(app, "Boarders on the freighter")
    swipe(app, ((300, 700), (360, 660)))
    tap(app, "Maps")
    app.get_by_role("button", name="City blocks").tap()
    expect(app.locator("#map-obstacles")).to_contain_text("Hotel")
    port, (west, _), (east, _) = (
        app.locator("#map-port").bounding_box(),
        pixels(app, -40, 0),
        pixels(app, 390, 0),
    )
    assert port["x"] < west < east < port["x"] + port["width"]
    whole = scale(app)
    tap(app, "Fit the action")
    assert scale(app) > 2 * whole


def test_a_tap_straight_after_a_quick_stroke_is_not_lost(app):
    open_example(app, "Boarders on the freighter")
    tap(app, "Draw")
    for y, name in ((700, "Wall"), (730, "Brush")):
        swipe(app, ((200, y), (600, y + 40)))
        tool = app.get_by_role("button", name=name, exact=True)
        tool.tap()
        expect(tool).to_have_attribute("aria-pressed", "true")


def test_tokens_keep_to_their_room_and_leave_its_doors_to_be_tapped(app):
    open_example(app, "Boarders on the freighter")
    swing = app.locator(".o-swing")
    before = swing.get_attribute("d")
    # The captain stands a meter from the armory's door, whose end shows beside her.
    app.touchscreen.tap(*pixels(app, 15.9, -2))
    expect(swing).not_to_have_attribute("d", before)

    # Four in one spot of the corridor, which runs from 2 m south to 2 m north.
    ids = "sefa", "harrow", "jessop", "lund"
    for ident in ids:
        detail = {"name": "map-drop", "key": ident, "value": "[2, 1]"}
        app.evaluate(
            "detail => document.dispatchEvent(new CustomEvent('map-command', {detail}))", detail
        )
        expect(app.locator(f"#token-{ident}")).to_have_attribute(
            "data-at", re.compile(r"^2\.0 1\.0")
        )
    for ident in ids[1:]:
        expect(app.locator(f"#token-{ident}")).to_have_attribute("style", re.compile("--lead"))
        down = app.locator(f"#token-{ident}").evaluate(
            "t => parseFloat(t.style.getPropertyValue('--dy'))"
        )
        assert abs(1 - down / scale(app)) < 2
