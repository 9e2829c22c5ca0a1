"""The map with 100 tokens, bare and with 500 segments, at 4x CPU throttle: frames and taps."""

from math import cos, sin
from statistics import median

from playwright.sync_api import CDPSession, Page

from tools.bench.harness import Bench, print_table
from tools.bench.tapping import open_stored, percentile, time_tap

TOKENS = 100
VEHICLES = 20
TOUCHES = 80
SEGMENTS = 500
_COUNT_FRAMES = """() => {
  window.frameTimes = [];
  const times = window.frameTimes;
  const count = (time) => {
    times.push(time);
    if (window.frameTimes === times) requestAnimationFrame(count);
  };
  requestAnimationFrame(count);
}"""
_FRAME_RATE = """() => {
  const times = window.frameTimes;
  window.frameTimes = null;
  return ((times.length - 1) * 1000) / (times.at(-1) - times[0]);
}"""


def crowded_map() -> str:
    lines = ['title = "Crowded map"']
    for number in range(TOKENS):
        if number < VEHICLES:
            lines += [f"[vehicles.t{number}]", 'type = "hover-car"', "speed = 20", "heading = 90"]
        else:
            lines += [f"[characters.t{number}]", 'weapons = ["laser-rifle"]']
        lines += [f'side = "{"Blue" if number % 2 else "Red"}"']
        lines += [f"at = [{number % 10 * 30}, {number // 10 * 25}]"]
    return "\n".join(lines)


def walled_map() -> str:
    """Five segments between each token and the next: a hut and its door."""
    lines = [crowded_map()]
    for number in range(SEGMENTS // 5):
        x, y = number % 10 * 30 + 10, number // 10 * 25 + 8
        hut = [[x, y], [x + 12, y], [x + 12, y + 9], [x, y + 9]]
        lines += [f"[obstacles.hut{number}]", 'kind = "building"', f"points = {hut}"]
        door = [[x + 4, y], [x + 6, y]]
        lines += [f"[obstacles.door{number}]", 'kind = "door"', f"points = {door}"]
    return "\n".join(lines)


def fogged_map() -> str:
    """Five of the tokens are the party's, and each of their vehicles' moves lifts some fog."""
    return "fog = true\n" + walled_map().replace('side = "Red"', 'side = "Party"', 5)


def measure(bench: Bench) -> None:
    _measure(bench, "No obstacles", crowded_map())
    _measure(bench, f"{SEGMENTS} segments", walled_map())
    _measure(bench, f"{SEGMENTS} segments in fog", fogged_map())


def _measure(bench: Bench, title: str, scenario: str) -> None:
    with bench.app() as page:
        open_stored(page, scenario)
        page.evaluate("location.hash = 'map'")
        page.wait_for_selector("#token-t0")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        times = _taps(page)
        rates = {
            "Drag": _gesture(page, devtools, _middle(page, "#token-t55")),
            "Pan": _gesture(page, devtools, (60, 740)),
            "Pinch": _gesture(page, devtools, (60, 740), (400, 740)),
        }
        if "obstacles" in scenario:
            shooters = (f"#token-t{VEHICLES + number}" for number in range(VEHICLES))
            times["Shading"] = [_shading(page, each) for each in shooters]
            time_tap(page, "#token-t55")
            rates["Pan, shaded"] = _gesture(page, devtools, (60, 740))
        times["Open Draw"] = [time_tap(page, "[data-do=panel][value=paint]")]
        rates["Draw"] = _gesture(page, devtools, (300, 500))
        times["Undo a stroke"] = [time_tap(page, "[data-do=undo]")]
    print_table(
        [title, ""],
        *([name, f"{rate:.0f} frames a second"] for name, rate in rates.items()),
        ["Tap to paint", "Median / 95th percentile, ms"],
        *([name, f"{median(each):.0f} / {percentile(each):.0f}"] for name, each in times.items()),
    )


def _shading(page: Page, shooter: str) -> float:
    time = time_tap(page, shooter, ".shade")
    time_tap(page, "[aria-label='Close the panel']")
    return time


def _middle(page: Page, selector: str) -> tuple[float, float]:
    box = page.locator(selector).bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _gesture(page: Page, devtools: CDPSession, *fingers: tuple[float, float]) -> float:
    """The first finger goes round in circles, and any other stays where it is."""

    def touch(kind: str, angle: float) -> None:
        (x, y), *still = fingers
        points = [(x + 60 * (1 - cos(angle)), y - 50 * abs(sin(angle))), *still]
        touches = [] if kind == "touchEnd" else [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    touch("touchStart", 0)
    page.evaluate(_COUNT_FRAMES)
    for step in range(1, TOUCHES):
        touch("touchMove", step / 10)
    rate = float(page.evaluate(_FRAME_RATE))
    touch("touchEnd", 0)
    page.wait_for_timeout(500)
    return rate


def _taps(page: Page) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for number in range(VEHICLES):
        for name, selector in {
            "Choose a vehicle": f"#token-t{number}",
            "Plot a turn": "[data-key=plot]",
            "Commit the move": "#go",
            "Choose a shooter": f"#token-t{VEHICLES + number}",
            "Close the panel": "[aria-label='Close the panel']",
        }.items():
            times.setdefault(name, []).append(time_tap(page, selector))
    return times
