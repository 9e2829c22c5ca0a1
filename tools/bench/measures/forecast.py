"""A forecast of 5 against 8 on foot: the first estimate, fights a second, and taps meanwhile."""

from statistics import median

from playwright.sync_api import Page

from tools.bench.harness import Bench, print_table, spread
from tools.bench.tapping import open_stored, percentile, time_tap

LINE_UP = {
    "Party": {"guard": 2, "soldier": 2, "medic": 1},
    "Pirates": {"pirate": 4, "thug": 4},
}

# The milliseconds from the tap to the first estimate and to the last, and the fights in each.
_RUN = """async () => {
  const played = () => document.querySelector("#forecast progress")?.value ?? 0;
  const until = async (done) => { while (!done()) await new Promise(requestAnimationFrame); };
  const start = performance.now();
  document.querySelector("[data-do=forecast]").click();
  await until(played);
  const first = [performance.now() - start, played()];
  await until(() => document.querySelector("[data-do=forecast]"));
  return [...first, performance.now() - start, played()];
}"""


def _scenario() -> str:
    steps = [
        f'[[steps]]\naction = "recruit"\ntype = "{kind}"\nnumber = {number}\nside = "{side}"'
        for side, kinds in LINE_UP.items()
        for kind, number in kinds.items()
    ]
    # A scenario needs somebody in it before its first step.
    return "\n".join(['title = "Five against eight"', "[structures.door]", "points = 30", *steps])


def measure(bench: Bench) -> None:
    firsts, rates = [], []
    with bench.app() as page:
        open_stored(page, _scenario())
        for _ in range(bench.runs):
            # A reload ends the worker, so that each first estimate pays for starting one.
            page.reload()
            panel = page.locator("html[data-state=ready] #turn-bar [value=forecast]")
            if panel.get_attribute("aria-pressed") == "false":
                panel.click()
            first, early, last, fights = page.evaluate(_RUN)
            firsts.append(first)
            rates.append((fights - early) * 1000 / (last - first))
        taps = _taps_meanwhile(page)
    print_table(
        ["First estimate", spread(firsts)],
        ["Fights a second", f"{median(rates):.0f} ({min(rates):.0f}-{max(rates):.0f})"],
        ["Taps meanwhile", f"{spread(taps)}, 95th percentile {percentile(taps):.0f} ms"],
    )


def _taps_meanwhile(page: Page) -> list[float]:
    page.click("#forecast summary")
    page.click("[data-key=fights]:last-child")
    page.click("[data-do=forecast]")
    page.wait_for_selector("#forecast-outcomes")
    round_of_taps = ["#row-medic", "#row-medic", "[data-do=panel][value=forecast]"]
    times = [time_tap(page, each) for _ in range(15) for each in round_of_taps]
    page.click("[data-do=stop-forecast]")  # It is there only if the forecast ran throughout.
    return times
