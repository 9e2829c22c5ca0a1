"""A killed page, a corrupt save, an error in the app, and a fight that goes on and on."""

import json
import os
import signal
from contextlib import suppress
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.referee.fight.test_fight_screen import STREET
from tests.support.replay import replayed
from tests.support.taps import download, go_to, open_scenario, row, tap, type_roll, wait_saved
from tools import visits
from tools.bench.tapping import crowded_fight, open_stored

# Set KILLS=100 for the long run.
KILLS = int(os.environ.get("KILLS", "15"))
ACTIONS = (
    ["#row-c0", "#row-c1", "#go"],
    ["#row-c3", "#row-c2", "#go", "#go"],
    ["[data-do=end-turn]"],
    ["[data-do=end-turn]", "[data-do=undo]"],
    ["[data-do=undo]", "[data-do=step]"],
)
SHOWN = (
    """() => ["turn", "roster", "result"].map((id) => document.getElementById(id).textContent)"""
)

# Taps, reports what is shown `pause` ms after the last, and then hangs, so that nothing more of
# the page runs before it is killed. With no pause, not even the last tap's write has begun.
TAP_AND_HANG = f"""async ([selectors, pause]) => {{
  for (const selector of selectors) {{
    await new Promise((next) => setTimeout(next, pause));
    document.querySelector(selector).click();
  }}
  if (pause) await new Promise((next) => setTimeout(next, pause));
  console.info(JSON.stringify([({SHOWN})(), document.documentElement.dataset.saved]));
  for (;;);
}}"""

# An error that comes only once the dice are rolled, and names them.
BREAK = """
import referee.action.state
def entry_for(fight, attempt, outcome):
    raise ZeroDivisionError(f"{[each.shown for each in attempt.answers]} at {attempt.action}")
"""


def kill_renderers(page, devtools):
    """Those of this test's own browser, with no warning, as a tablet short of memory does."""
    with page.expect_event("crash"):
        for process in devtools.send("SystemInfo.getProcessInfo")["processInfo"]:
            if process["type"] == "renderer":
                with suppress(ProcessLookupError):
                    os.kill(process["id"], signal.SIGKILL)
    page.close()


def test_kills_lose_no_finished_action(open_profile, site_server, come_back):
    # Every action meets every pause in turn.
    cases = [[action, pause] for pause in (0, 2, 15, 0, 1, 5) for action in ACTIONS]
    unwritten = 0
    with open_profile() as context:
        devtools = context.browser.new_browser_cdp_session()
        page = come_back(context.new_page(), site_server)
        open_stored(page, crowded_fight(4, 2))
        for kill, steps in zip(range(KILLS), cycle(cases)):
            with page.expect_console_message(lambda line: line.type == "info") as told:
                page.evaluate(f"(steps) => {{ ({TAP_AND_HANG})(steps); }}", steps)
            shown, saved = json.loads(told.value.text)
            unwritten += saved == "no"
            kill_renderers(page, devtools)
            page = context.new_page()
            page.goto(site_server.url + "#fight")
            assert visits.wait_ready(page).evaluate(SHOWN) == shown, (kill, steps)
            page.keyboard.press("Escape")
        assert page.get_attribute("html", "data-boot") == "snapshot"
    assert unwritten > KILLS / 4


def test_a_corrupt_save_leaves_the_good_ones_alone(app, wait_ready):
    for title in ("First", "Second", "Third"):
        open_scenario(app, STREET.replace("Street", title))
        expect(app.locator("#turn-bar")).to_contain_text(title)
        wait_saved(app)
    app.evaluate("""async () => {
      const states = Object.entries(JSON.parse(await host.store.read("state/")));
      const [key, text] = states.find(([, text]) => text.includes("Third"));
      const put = { [key]: text.slice(0, 200), "fight/0123456789ab": "?", "setting/shot": "[" };
      await host.store.write(JSON.stringify({ put }));
    }""")
    app.reload()
    expect(wait_ready(app).locator("#notice")).to_contain_text("“Third” cannot be opened")
    go_to(app, "Library")
    expect(app.locator("[data-do=open-fight]")).to_have_count(4)
    assert "Third" in download(app, "Share Third")
    app.locator("[data-do=open-fight]", has_text="Second").tap()
    tap(app, "End turn")
    expect(app.locator("#turn-bar h1")).to_have_text("Second Turn 2")


@pytest.mark.parametrize("screen", ["Fight", "Shot"])
def test_an_error_changes_nothing_and_its_report_rolls_the_same_dice(app, monkeypatch, screen):
    if screen == "Fight":
        open_scenario(app, STREET)
        tap(app, "20 m")
        row(app, "ann", "guard")
    else:
        tap(app, "Hover cycle hit")
    tap(app, "Type dice")
    type_roll(app, 3)
    swap = "\nreferee.action.state.entry_for = entry_for"
    app.evaluate("async (code) => (await startup.python).runPython(code)", BREAK + swap)
    while not app.locator("#fault").count():
        before = app.locator(".screen").inner_text()
        tap(app, "Roll it for me")
    assert app.locator(".screen").inner_text() == before
    report = download(app, "Save a report")

    broken = {}
    exec(BREAK, broken)
    monkeypatch.setattr("referee.action.state.entry_for", broken["entry_for"])
    error = json.loads(report)["fault"]["traceback"].splitlines()[-1]
    assert error.startswith("ZeroDivisionError: [3, ")
    assert replayed(report).splitlines()[-1] == error


def test_a_long_fight_draws_no_more_than_a_short_one(app):
    """The `taps` benchmark has the times."""
    sizes = []
    for actions in (20, 500):
        open_stored(app, crowded_fight(40, actions))
        turn = int(app.inner_text("#turn").split()[1])
        app.evaluate("window.hurried = true")
        app.get_by_role("button", name="End turn").dblclick()
        expect(app.locator("#turn")).to_have_text(f"Turn {turn + 1}")
        sizes.append(app.locator("#log .entry").count())
    assert sizes[0] == sizes[1]
