"""Timing taps inside the page, and the large fights to time them in."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import median

from playwright.sync_api import Page

from tools.bench.harness import print_table

ROUNDS = 20
Timed = dict[str, tuple[float, ...]]

# From the click to the first task after the next frame, which is when that frame is on screen.
# The wait that follows lets saving, odds and long lists finish, as between a referee's taps.
_TAP = """async ([selector, until]) => {
  let drawn;
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    drawn = document.querySelector(until);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(null);
  }));
  await painted();
  // Work that follows the last tap may have drawn it afresh until now.
  const button = document.querySelector(selector);
  if (!button) throw new Error(`nothing matches ${selector}`);
  const start = performance.now();
  button.click();
  const frame = async () => {
    if (performance.now() - start > 20_000) throw new Error(`${selector} never led to ${until}`);
    await painted();
  };
  do await frame(); while (!drawn);
  const time = performance.now() - start;
  while (document.querySelector("[data-held]")) await frame();
  await new Promise((done) => setTimeout(done, 30));
  await new Promise((done) => requestIdleCallback(done, { timeout: 1000 }));
  return time;
}"""


def time_tap(page: Page, selector: str, until: str = "html") -> float:
    """The time to the first frame that has an element matching `until`."""
    return float(page.evaluate(_TAP, [selector, until]))


def percentile(times: Sequence[float], share: float = 0.95) -> float:
    return sorted(times)[ceil(len(times) * share) - 1]


def crowded_fight(combatants: int, actions: int) -> str:
    """A scenario of two ungrouped sides, so that every row shows, trading shots."""
    lines = ['title = "Crowded"']
    for number in range(combatants):
        lines += [
            f"[characters.c{number}]",
            f'side = "{"Blue" if number % 2 else "Red"}"',
            "sta = 2000",
            'weapons = ["laser-pistol", "auto-rifle", "fragmentation-grenade", "knife"]',
            "ammo = { laser-pistol = { loaded = 9999 } }",
            'suit = "skeinsuit"',
        ]
    for number in range(actions):
        by, target = number % combatants, (number * 7 + 1) % combatants
        # Forced, because some of them will have been knocked out.
        lines += ["[[steps]]", "force = true"]
        if number % (combatants + 1) == combatants:
            lines.append('action = "end-turn"')
        else:
            lines += ['action = "attack"', f'by = "c{by}"', f'targets = "c{target}"']
            lines += ['weapon = "laser-pistol"', "seu = 2", f"range = {5 + number % 40}"]
    # However long the log, all are awake and a quarter of the rows show a countdown.
    everyone = [f"c{number}" for number in range(combatants)]
    for action, ids, more in (
        ("cure", everyone, 'condition = "unconscious"'),
        ("afflict", everyone[3::4], 'condition = "coughing"\nturns = 90'),
    ):
        lines += ["[[steps]]", f'action = "{action}"', f"targets = {ids}", more] * bool(ids)
    return "\n".join(lines)


def give_scenario(page: Page, command: str, scenario: str) -> None:
    file = page.locator(f"[data-do={command}]")
    file.set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": scenario.encode()})


def open_stored(page: Page, scenario: str) -> None:
    """Play the scenario into storage, and reload, so that the fight is opened as a saved one."""
    page.evaluate("location.hash = 'library'")
    give_scenario(page, "open-file", scenario)
    page.wait_for_selector("html[data-saved=yes] #turn", timeout=600_000)
    if page.locator("#notice").count():
        raise RuntimeError(page.text_content("#notice"))
    page.wait_for_timeout(500)
    page.wait_for_selector("html[data-saved=yes]", timeout=600_000)
    page.reload()
    page.wait_for_selector("html[data-state=ready] #turn", timeout=600_000)


def time_rounds(page: Page, taps: Mapping[str, tuple[str, ...]], times: int = ROUNDS) -> Timed:
    """Each of the named taps in order, so many times over."""
    rounds = [[time_tap(page, *tap) for tap in taps.values()] for _ in range(times)]
    return dict(zip(taps, zip(*rounds, strict=True), strict=True))


def print_taps(timed: Timed) -> None:
    print_table(
        ["Tap to paint, ms", "First time", "Median", "95th percentile"],
        *(
            [name, *(f"{each:.0f}" for each in (times[0], median(times), percentile(times)))]
            for name, times in timed.items()
            if not name.startswith("_")
        ),
    )
