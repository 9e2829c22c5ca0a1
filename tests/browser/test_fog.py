"""What only a browser does for the players: the masked picture, and gliding."""

import pytest
from playwright.sync_api import expect

from tests.referee.map.test_at_a_glance import STREET
from tests.referee.map.test_fog import DEPOT
from tests.support.map_files import noisy_png
from tests.support.taps import go_to, open_scenario, tap

# The colours in a 4 m square about a point, in every picture that the window has been sent.
COLOURS = """async ([x, y]) => Promise.all(window.pictures.map(async (blob) => {
  const image = await createImageBitmap(blob);
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const k = image.width / 100;
  const { data } = pen.getImageData((48 + x) * k, (48 - y) * k, 4 * k, 4 * k);
  return new Set(new Uint32Array(data.buffer)).size;
}))"""
KEEP_PICTURES = """window.pictures = [];
const Channel = BroadcastChannel;
window.BroadcastChannel = function (name) {
  const channel = new Channel(name);
  channel.addEventListener("message", ({ data }) => data.picture && pictures.push(data.picture));
  return channel;
};"""
KEEP_GLIDES = """window.glides = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (frames, timing) {
  glides.push(frames.map((each) => each.translate));
  return animate.call(this, frames, timing);
};"""


def players_window(app, script):
    window = app.context.new_page()
    window.add_init_script(script)
    window.goto(app.url.split("#")[0] + "players.html")
    app.bring_to_front()
    return window


def test_the_window_is_never_sent_the_picture_of_unseen_ground(app):
    open_scenario(app, DEPOT)
    go_to(app, "Map")
    window = players_window(app, KEEP_PICTURES)
    tap(app, "Picture")
    file = {"name": "depot.png", "mimeType": "image/png", "buffer": noisy_png(400)}
    app.locator("input[data-do=map-picture]").set_input_files(file)
    tap(app, "Players see the picture")
    expect(window.locator("#map-picture")).to_be_attached()
    window.wait_for_function("pictures.length")
    assert max(window.evaluate(COLOURS, [10, 10])) < 5
    assert min(window.evaluate(COLOURS, [10, -20])) > 100


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", 1), ("reduce", 0)])
def test_a_move_glides_on_both_windows(app, motion, glides):
    open_scenario(app, STREET)
    go_to(app, "Map")
    window = players_window(app, KEEP_GLIDES)
    app.evaluate(f"() => {{ {KEEP_GLIDES} }}")
    for page in (app, window):
        page.emulate_media(reduced_motion=motion)
        expect(page.locator(".token.explorer")).to_be_visible()
    app.locator("[data-do=straight-on]").tap()
    for page in (app, window):
        expect(page.locator(".token.explorer[data-at^='0.0 50.0']")).to_be_attached()
        played = page.evaluate("glides")
        assert min(len(played), 1) == glides
        # It starts to the south of where it ends.
        assert all(float(each[0].split()[1][:-2]) > 0 and each[-1] == "0px 0px" for each in played)
