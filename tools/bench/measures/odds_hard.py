"""Odds in the hard cases: several ridden vehicles, and random actions on the page."""

from collections import Counter
from statistics import median
from time import process_time

from playwright.sync_api import Page

from sfcore import Attack, Odds, load_scenario
from tools.bench import inside
from tools.bench.harness import Bench, print_table
from tools.bench.tapping import percentile, time_tap

ACTIONS_A_RUN = 50
SEED = 2027
ON_SCREEN_MS, EXACT_MS = 150, 2000
_EVERY_RULE = '["house.critical", "house.burst", "house.concussion"]'


def measure(bench: Bench) -> None:
    _ridden()
    rows = [["Random actions", "Median", "95th", f"In {ON_SCREEN_MS} ms", "Exact in 2 s", "Slow"]]
    with bench.app("#shot") as page:
        inside.install(page, "asking", "random_actions")
        for name, house in (("No house rules", False), ("Half or all of them", True)):
            number = ACTIONS_A_RUN * bench.runs
            inside.call(page, "asking", "begin", number, SEED, house)
            kinds, times, exact = zip(*(_next(page) for _ in range(number)), strict=True)
            slow = Counter(k for k, time in zip(kinds, times, strict=True) if time > ON_SCREEN_MS)
            shares = (1 - slow.total() / number, sum(exact) / number)
            rows.append([f"{name}, {number}", f"{median(times):.0f}", f"{percentile(times):.0f}"])
            rows[-1] += [*(f"{each:.1%}" for each in shares), str(dict(slow.most_common(3)))]
    print_table(*rows)


def _next(page: Page) -> tuple[str, float, bool]:
    """The action's kind, the time from a tap to its odds, and whether they were exact in time."""
    devtools = page.context.new_cdp_session(page)
    kind = inside.call(page, "asking", "ask_next")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    chip = "[aria-label=Cover] [aria-pressed=false]"
    time = time_tap(page, chip, until="#odds[aria-busy=false]")
    devtools.detach()
    return kind, time, time <= EXACT_MS and not float(inside.call(page, "asking", "margin"))


def _ridden() -> None:
    rows = [["Natively, ms", "1 cycle", "3", "5", "Five to one", "5 that differ"]]
    for weapon, mode in (("auto-rifle", "burst"), ("fragmentation-grenade", "")):
        for name, options in (("", "[]"), (", with critical hits", _EVERY_RULE)):
            times = [_ms(weapon, mode, options, number) for number in (1, 3, 5)]
            rows.append([f"{mode or weapon}{name}", *(f"{each:.1f}" for each in times)])
            unlike = _ms(weapon, mode, options, 5, alike=False)
            rows[-1] += [f"{times[-1] / times[0]:.1f}x", f"{unlike:.1f}"]
    print_table(*rows)


def _ms(weapon: str, mode: str, options: str, number: int, *, alike: bool = True) -> float:
    """For each cycle's results and each rider's chance to drop."""
    text = f'options = {options}\ncharacters.ann = {{ weapons = ["{weapon}"] }}\n'
    for each in range(number):
        text += f"characters.rider{each}.sta = {45 if alike else 43 + each}\n"
        cycle = f'type = "hover-cycle", speed = 80, driver = "rider{each}"'
        text += f"vehicles.cycle{each} = {{ {cycle} }}\n"
    fight, cycles = load_scenario(text).fight, tuple(f"cycle{each}" for each in range(number))

    def once() -> float:
        start = process_time()
        odds = Odds(fight, Attack("ann", cycles, weapon, range=10, mode=mode))
        _ = [(odds.of(each).results, odds.of(each).down) for each in cycles]
        return (process_time() - start) * 1000

    return median(once() for _ in range(3))
