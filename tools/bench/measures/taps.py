"""Tap to paint in a fight of 40 at 4x CPU throttle, with 500 actions logged and with 5,000."""

from statistics import median

from playwright.sync_api import Page

from tools.bench.harness import Bench, print_table
from tools.bench.tapping import ROUNDS, crowded_fight, open_stored, percentile, time_tap

COMBATANTS = 40
_RUN = "Run a side of 20"
_UP_NEXT = (
    ("Roll initiative", "#lead"),
    ("Open a line", "[data-do=next-change]"),
    ("Close the panel", "[aria-label='Close the panel']"),
    ("Open orders", "[data-do=next-orders]"),
    ("Set a stance", "#orders [aria-label=Stance] button:nth-child(3)"),
    ("Do a line", "[data-do=next-do]"),
    ("Pass a line", "[data-do=next-pass]"),
)


def measure(bench: Bench) -> None:
    few, many = (_times(bench, actions) for actions in (500, 5000))
    rows = [["Median / 95th percentile, ms", "500 logged", "5,000 logged"]]
    for runs in (few, many):
        # Running a side has a limit of its own, 300 ms.
        runs["All taps"] = [time for name, times in runs.items() if name != _RUN for time in times]
    rows += [
        [name, *(f"{median(r[name]):.0f} / {percentile(r[name]):.0f}" for r in (few, many))]
        for name in few
    ]
    ratio = percentile(many["All taps"]) / percentile(few["All taps"])
    print_table(*rows, ["5,000 against 500", "", f"{ratio:.2f}x"])


def _times(bench: Bench, actions: int) -> dict[str, list[float]]:
    with bench.app() as page:
        open_stored(page, crowded_fight(COMBATANTS, actions))
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        return _play(page)


def _play(page: Page) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for number in range(ROUNDS):
        for name, selector in {
            "Attacker": f"#row-c{number * 2 % COMBATANTS}",
            "Target": f"#row-c{(number * 6 + 1) % COMBATANTS}",
            "Cover": "[aria-label=Cover] button:nth-child(2)",
            "Roll": "#go",
            "Again": "button#go",
            "Undo": "[data-do=undo]",
            "End turn": "[data-do=end-turn]",
        }.items():
            times.setdefault(name, []).append(time_tap(page, selector))
    for _ in range(ROUNDS):
        for name, selector in _UP_NEXT:
            times.setdefault(name, []).append(time_tap(page, selector))
        while "Run" in page.inner_text("#lead"):
            times.setdefault(_RUN, []).append(time_tap(page, "#lead"))
        # Taking the runs back leaves everyone up for the next round.
        while "initiative" not in page.inner_text("#lead"):
            time_tap(page, "[data-do=undo]")
    return times
