"""The heaviest taps of each screen at 4x CPU throttle, with a fight of 40 open."""

from statistics import median

from playwright.sync_api import Page

from tools.bench.harness import Bench, print_table
from tools.bench.tapping import crowded_fight, open_stored, percentile, time_tap

ROUNDS = 12
TAPS = {
    "Open Shot": "nav [href='#shot']",
    "Shot: example": "[value=copter-crash]",
    "Shot: target kind": "[data-key=target]",
    "Shot: weapon class": "[data-key=skill]:nth-child(2)",
    "Shot: roll": "#go",
    "Open Library": "nav [href='#library']",
    "Open Rules": "nav [href='#rules']",
    "Rules: a table": "[href='#rules/weapons']",
    "Rules: to check": ".pages a:nth-child(2)",
    "Open Map": "nav [href='#map']",
    "Open Fight": "nav [href='#fight']",
    "Fight: Add": "[data-do=panel][value=add]",
    "Fight: attacker": "#row-c0",
    "Fight: sheet": "[data-do=panel][value=sheet]",
    "Fight: close": "#panel [data-do=panel][value='']",
}


def measure(bench: Bench) -> None:
    with bench.app() as page:
        open_stored(page, crowded_fight(40, 500))
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        rounds = [_round(page) for _ in range(ROUNDS)]
    print_table(
        ["Tap to paint", "Median / 95th percentile, ms"],
        *(
            [name, f"{median(times):.0f} / {percentile(times):.0f}"]
            for name, times in zip(TAPS, zip(*rounds, strict=True), strict=True)
        ),
    )


def _round(page: Page) -> list[float]:
    return [time_tap(page, selector) for selector in TAPS.values()]
