"""Taps at 4x CPU throttle on whatever has been tried least, to find slow ones that no list has."""

from collections import defaultdict
from random import Random
from statistics import median

from playwright.sync_api import Page

from tools.bench.harness import Bench, print_table
from tools.bench.tapping import crowded_fight, open_stored, percentile, time_tap

TAPS_A_RUN = 400
SLOWEST_SHOWN = 12
_VEHICLES = "".join(
    f'\n[[steps]]\naction = "recruit"\ntype = "{kind}"\nside = "{side}"'
    for kind, side in (("hover-car", "Red"), ("jetcopter", "Blue"))
)
# These leave the page or the fight of 40, or keep the worker busy.
_LEFT_ALONE = (
    "back-up", "delete-fight", "export-", "forecast", "new-fight", "open-", "rules-export",
    "share-", "shot-to-fight",
)  # fmt: skip
# The kind of each control in sight. A button's kind is its command, with the field that it sets.
_KINDS = """() => {
  const all = "nav a, #app :is(button[data-do]:enabled, a[href^='#'], summary)";
  window.controls = [...document.querySelectorAll(all)].filter((each) => each.checkVisibility());
  return controls.map((each) => {
    const { do: command, key = "" } = each.dataset;
    if (each.hash) return `open ${each.hash.includes(".") ? "a rule or a row" : each.hash}`;
    if (!command) return "unfold";
    if (command === "press") return `press ${each.closest("[role=group]")?.ariaLabel}`;
    if (command === "set") return `set ${key.split("/", 2).at(-1).split(".").at(-1)}`;
    return command === "panel" ? `panel ${each.value}` : command;
  });
}"""
_MARK = """(number) => {
  document.querySelector("[data-next]")?.removeAttribute("data-next");
  controls[number].dataset.next = "";
}"""


def measure(bench: Bench) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    random = Random(1)
    with bench.app() as page:
        open_stored(page, crowded_fight(40, 500) + _VEHICLES)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for _ in range(TAPS_A_RUN * bench.runs):
            _tap_something(page, times, random)
    every = [each for kind in times.values() for each in kind]
    print_table(
        ["Taps, of so many kinds", f"{len(every)}, {len(times)}"],
        ["Median / 95th percentile", f"{median(every):.0f} / {percentile(every):.0f} ms"],
        ["Over 100 ms", f"{sum(each > 100 for each in every) / len(every):.1%}"],
    )
    slowest = sorted(times.items(), key=lambda pair: -median(pair[1]))[:SLOWEST_SHOWN]
    print_table(
        ["Slowest kinds, ms", "Taps", "Median", "Worst"],
        *([kind, str(len(t)), f"{median(t):.0f}", f"{max(t):.0f}"] for kind, t in slowest),
    )


def _tap_something(page: Page, times: dict[str, list[float]], random: Random) -> None:
    screen = page.url.partition("#")[2].partition("/")[0]
    kinds: dict[str, list[int]] = defaultdict(list)
    for number, kind in enumerate(page.evaluate(_KINDS)):
        if not kind.startswith(_LEFT_ALONE):
            kinds[kind if kind.startswith("open ") else f"{screen}: {kind}"].append(number)

    def worn(kind: str) -> float:
        leads_on = any(each in kind for each in ("#fight", "#map", "#shot", "tap", "panel", "fold"))
        return len(times.get(kind, ())) * (0.3 if leads_on else 1) + random.random()

    kind = min(kinds, key=worn)
    page.evaluate(_MARK, random.choice(kinds[kind]))
    times[kind].append(time_tap(page, "[data-next]"))
    # Or the fight would grow far past 40.
    if ": press" in kind and screen != "shot" and page.locator("[data-do=undo]:enabled").count():
        time_tap(page, "[data-do=undo]")
