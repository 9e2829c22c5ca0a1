from playwright.sync_api import expect

from tests.referee.strip.test_strip import DOCKS
from tests.support.taps import PHONE, open_scenario, row, tap


def test_a_finger_or_a_key_moves_a_mark_and_a_phone_keeps_the_range_by_roll(app):
    open_scenario(app, DOCKS)
    tap(app, "30 m")
    line, mark = app.locator("#range-1"), app.get_by_role("slider", name="Place of Pirates")

    # The 30 m take up three fifths of the lane, so a fifth of it is 10 m.
    box, lane = mark.bounding_box(), app.locator(".lane").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = app.context.new_cdp_session(app)
    for kind, part in (("touchStart", 0), ("touchMove", 0.1), ("touchMove", 0.2)):
        finger = {"x": x - part * lane["width"], "y": y}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(mark).to_contain_text("20 m")
    expect(line).to_contain_text("30 m")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(line).to_contain_text("20 m")

    mark.press("ArrowRight")
    expect(line).to_contain_text("21 m")
    expect(mark).to_be_focused()
    tap(app, "Undo", "Undo")
    expect(line).to_contain_text("30 m")

    app.set_viewport_size(PHONE)
    row(app, "ann", "boss")
    for name in ("Farther", "Hard cover for them", "Roll"):
        expect(app.get_by_role("button", name=name, exact=True)).to_be_in_viewport()


def test_a_tap_straight_after_a_quick_drag_is_not_lost(app):
    open_scenario(app, DOCKS)
    tap(app, "30 m")
    box = app.get_by_role("slider", name="Place of Pirates").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = app.context.new_cdp_session(app)
    for kind, gone in (("touchStart", 0), *(("touchMove", n) for n in (30, 60, 90))):
        finger = {"x": x - gone, "y": y}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(app.locator("#range-1")).not_to_contain_text("30 m")
    app.locator("#lead").tap()
    expect(app.locator("#lead")).to_contain_text("Run")
