"""The map and the players' window, by touch, mouse and keyboard."""

import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.referee.map.test_players_view import AMBUSH, SNIPER
from tests.support.map_files import noisy_png, vault
from tests.support.open_ground import on_open_ground
from tests.support.taps import PHONE, go_to, open_scenario, tap, type_roll, wait_saved
from tools.paths import WEB


def open_example(page, title):
    go_to(page, "Library")
    page.get_by_role("button", name=title).first.tap()
    expect(page.locator("#turn")).to_be_visible()
    go_to(page, "Map")


def token(page, ident):
    return page.locator(f"#token-{ident}")


def pixels(page, x, y):
    """Where a point of the map is on the screen, once the view has settled."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    world = page.locator("#map-world")
    origin, k = world.bounding_box(), scale(page)
    return origin["x"] + x * k, origin["y"] - y * k


def scale(page):
    return float(page.locator("#map-world").evaluate("(e) => e.style.getPropertyValue('--k')"))


def swipe(page, *fingers):
    """Each finger is where it starts and where it ends."""
    devtools = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            for (x, y), (to_x, to_y) in fingers
        ]
        kind = "touchMove" if step else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    # A finger that is lifted while it moves would fling, and the next tap would only stop that.
    page.wait_for_timeout(150)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def at(x, y):
    return rf"--x:\s?{x}(\.\d+)?;\s?--y:\s?{y}(\.\d+)?\b"


def stands(page, ident, x, y):
    expect(token(page, ident)).to_have_attribute("style", re.compile(at(x, y)))


def test_the_chase_by_touch(app, axe, wait_ready):
    open_scenario(app, on_open_ground("skimmer-chase"))
    go_to(app, "Map")
    token(app, "patrol").tap()
    app.touchscreen.tap(*pixels(app, 70, 30))
    expect(app.locator("#map-marks")).to_have_text("48%")
    tap(app, "Type dice")
    type_roll(app, 20)
    stands(app, "patrol", 69, 29)
    tap(app, "Straight on 1")
    stands(app, "getaway", 190, 0)

    token(app, "patrol").tap()
    tap(app, "Yalua")
    token(app, "getaway").tap()
    expect(app.get_by_label("Range, by the map m", exact=True)).to_have_value("124")
    assert axe(app) == []
    tap(app, "Type dice")
    type_roll(app, 4, 20)
    expect(token(app, "getaway")).to_contain_text("jammed right")
    tap(app, "End turn")
    expect(app.locator("#map-ahead .forced")).to_have_count(1)
    tap(app, "Straight on 2")
    wait_saved(app)
    app.reload()
    wait_ready(app)
    expect(app.locator("#map-trails .forced")).to_have_count(1)

    before, k = pixels(app, 0, 0), scale(app)
    swipe(app, ((300, 600), (360, 560)))
    assert pixels(app, 0, 0) == pytest.approx((before[0] + 60, before[1] - 40), abs=2)
    swipe(app, ((300, 640), (250, 640)), ((400, 640), (450, 640)))
    expect(app.locator("#map-world")).to_have_attribute("style", re.compile(r"scale\(1\)"))
    assert scale(app) == pytest.approx(2 * k, rel=0.05)
    assert token(app, "patrol").bounding_box()["width"] == pytest.approx(44)
    tap(app, "Fit the action")
    assert pixels(app, 0, 0) == pytest.approx(before, abs=2)


def test_the_squad_battle_by_touch_on_a_phone(open_app, axe):
    page = open_app(viewport=PHONE, color_scheme="dark")
    open_example(page, "Holding the ridge")
    tap(page, "Draw", "Soft cover")
    page.touchscreen.tap(*pixels(page, 30, 50))
    tap(page, "Close the panel")
    token(page, "first").tap()
    tap(page, "Move")
    page.locator("#board").scroll_into_view_if_needed()
    page.touchscreen.tap(*pixels(page, 30, 50))
    expect(page.locator("#panel")).to_contain_text("Square 3,5 is soft cover")
    page.locator("#go").tap()
    stands(page, "first", 30, 50)
    swipe(page, (pixels(page, 90, 50), pixels(page, 30, 50)))
    expect(page.locator("#notice")).to_contain_text("First squad is on square 3,5")
    swipe(page, (pixels(page, 90, 50), pixels(page, 60, 50)))
    stands(page, "red", 60, 50)
    token(page, "first").tap()
    token(page, "red").tap()
    assert axe(page) == []
    tap(page, "Type dice")
    type_roll(page, 5, 25)
    expect(page.locator("#result")).to_contain_text("Red pack takes")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_mouse_keyboard_crowds_and_a_picture(app, wait_ready):
    open_example(app, "Gunfight on Dock Street")
    tap(app, "Lay all out")
    app.mouse.move(*pixels(app, 0, 0))
    app.mouse.down()
    app.mouse.move(*pixels(app, 30, 10), steps=4)
    app.mouse.up()
    stands(app, "mara", 30, 10)
    expect(token(app, "mara")).to_have_attribute("aria-pressed", "false")
    token(app, "mara").press("ArrowUp")
    app.keyboard.press("Shift+ArrowLeft")
    stands(app, "mara", 29, 15)

    for _ in range(8):
        app.keyboard.press("-")
    app.wait_for_function("""() => {
      const boxes = [...document.querySelectorAll(".token")].map((t) => t.getBoundingClientRect());
      const stacked = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 1;
      const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) >= 20 || stacked(a, b);
      return boxes.every((a) => boxes.every((b) => apart(a, b)));
    }""")

    tap(app, "Picture")
    chooser = app.locator("input[data-do=map-picture]")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"not one"})
    expect(app.locator("#notice")).to_contain_text("a.png was not opened: it is not a PNG")
    chooser.set_input_files(WEB / "icons/icon-192.png")
    expect(app.locator("#map-picture")).to_be_visible()
    wait_saved(app)
    app.reload()
    expect(wait_ready(app).locator("#map-picture")).to_have_css(
        "background-image", re.compile("blob:")
    )


def test_the_players_window_catches_up_and_keeps_in_step(app, axe, wait_ready):
    open_scenario(app, AMBUSH + SNIPER)
    go_to(app, "Map")
    tap(app, "Players")
    with app.context.expect_page() as opened:
        app.get_by_role("link", name="Open a second window").tap()
    window = opened.value
    expect(window.locator(".token")).to_have_count(2)
    assert not re.search("Sniper|lurker|Cult|77", window.content().split("<body")[1])
    loaded = window.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert not re.search("pyodide|pyscript", " ".join(loaded))
    assert axe(window) == []

    wait_saved(app)
    app.bring_to_front()
    app.reload()
    token(wait_ready(app), "lurker").tap()
    token(app, "ann").tap()
    tap(app, "Type dice", "Miss")
    expect(window.locator("#public-log")).to_contain_text("Sniper misses Ann.")
    expect(window.locator(".token")).to_have_count(3)
    tap(app, "Undo", "Players", "Turn this screen round")
    expect(window.locator(".token")).to_have_count(2)
    expect(app.locator("#players-screen .token")).to_have_count(2)
    assert "Sniper" not in app.content()
    app.get_by_role("link", name="Back to the referee").tap()
    expect(token(app, "lurker")).to_be_visible()


def test_a_map_file_and_a_large_picture_are_shrunk_in_the_browser(app):
    open_example(app, "Gunfight on Dock Street")
    noise = noisy_png(1400)
    assert len(noise) > 5_000_000

    def choose(command, name, data):
        file = {"name": name, "mimeType": "", "buffer": data}
        app.locator(f"input[data-do={command}]").first.set_input_files(file)

    def shown_bytes():
        expect(app.locator("#map-picture")).to_have_css("background-image", re.compile("blob:"))
        return app.locator("#map-picture").evaluate(
            "async (e) => (await (await fetch(getComputedStyle(e).backgroundImage.slice(5, -2)))"
            ".blob()).size"
        )

    go_to(app, "Library")
    whole = vault(image=b64encode(noise).decode()).encode()
    for data, cause in (
        (whole[:-99], "damaged or cut short"),
        (b"[" * 1_000_000, "nests more than"),
        (vault(image="AAAA").encode(), "its picture is damaged"),
    ):
        choose("open-file", "vault.dd2vtt", data)
        expect(app.locator("#notice")).to_contain_text(cause)
    choose("open-file", "vault.dd2vtt", whole)
    app.get_by_role("button", name="A deck plan").tap()
    assert shown_bytes() <= 2_000_000
    app.locator("[data-do=undo]").first.tap()
    expect(app.locator("#map-picture")).to_have_count(0)
    tap(app, "Picture")
    choose("map-picture", "large.png", noise)
    assert shown_bytes() <= 2_000_000


FLY_PAST = """
[characters.ann]
side = "Party"
at = [0, 0]
[characters.pilot]
side = "Raiders"
[vehicles.copter]
type = "jetcopter"
driver = "pilot"
at = [0, -50]
altitude = 30
speed = 100
"""


def test_the_view_follows_a_flier_unless_it_was_chosen_this_turn(app):
    def is_shown():
        port, (_, y) = app.locator("#map-port").bounding_box(), pixels(app, 0, north)
        return port["y"] < y < port["y"] + port["height"]

    open_scenario(app, FLY_PAST)
    go_to(app, "Map")
    tap(app, "Zoom in", "Straight on 1")
    stands(app, "copter", 0, north := 50)
    assert not is_shown()
    app.locator("#map-port").press_sequentially("0-")
    assert is_shown()
    tap(app, "End turn", "Straight on 1")
    stands(app, "copter", 0, north := 150)
    assert is_shown()
