"""Every screen and panel, for those who use a keyboard, a screen reader or large text."""

import pytest
from playwright.sync_api import expect

from tests.support.taps import PHONE, type_roll
from tools.chromium import TABLET

# Each stop is the controls that lead to it from the one before.
STOPS = {
    "shot": ["[value=copter-crash]"],
    "shot prompt": ["[value=by-hand]"],
    "crash": ["[data-do=cancel]", "[value='\"crash\"']"],
    "no fight": ["[href='#fight']"],
    "add": ["[data-do=new-fight]"],
    "library": ["[href='#library']"],
    "import": ["[data-do=import]"],
    "fight": ["[href='#library']", "[value=skimmer-chase]"],
    "attack": ["#row-yalua", "#row-getaway", "[data-do=best-shot]"],
    **{tab: [f".tabs [value={tab}]"] for tab in ("act", "damage", "condition", "sheet")},
    "a score": [".stat-card [aria-label=Scores] button"],
    "all scores": ["text=All scores"],
    "dice": ["[value=dice]"],
    "drive": ["#row-patrol", ".tabs [value=move]"],
    "mishap": [".tabs [value=mishap]"],
    "result": ["#go"],
    "turn": ["[value=turn]"],
    "this fight": ["[data-do=panel][value=fight]"],
    "forecast": ["[data-do=panel][value='']", "#panel [value=forecast]"],
    "forecast run": ["#forecast-go", "#forecast-outcomes", "#forecast-go"],
    "map": ["[href='#map']", "#panel [data-do=panel][value='']", "#token-patrol"],
    "fog": ["[data-do=panel][value=fog]"],
    "maps": ["[data-do=panel][value=maps]"],
    "picture": ["[value=picture]"],
    "for players": ["[value=players]"],
    "players": ["text=Turn this screen round"],
    "squads": ["text=Back to the referee", "[href='#library']", "[value=squad-battle]", "#row-red"],
    "ground": ["[href='#map']", "[value=paint]"],
    "zebulon": ["[href='#library']", "[value=zebulon-brawl]", "#roster button.row"],
    "up next": ["#panel [data-do=panel][value='']", "#lead"],
    "orders": ["[data-do=next-orders]"],
    "no party": ["nav [href='#party']"],
    "party": ["nav [href='#fight']", "[data-do=panel][value=fight]", "[data-do=party-of-side]"],
    "after a fight": ["[data-do=party-end-fight]"],
    "this party": ["[data-do=panel][value=party]"],
    "new encounter": ["[value=new-encounter]"],
    "encounter": ["[data-do=encounter-example]"],
    "preparing": ["[data-do=encounter-edit]"],
    "cards": ["nav [href='#party']", "[href='#party/cards']"],
    "players' cards": ["[href='#send/cards']"],
    "one card": ["[data-do=send][value^='cards/']"],
    "send": [
        "nav [href='#party']",
        "[data-do=panel][value=party]",
        "[data-do=send][value=evening]",
    ],
    "rules": ["nav [href='#rules']"],
    "table": ["[href='#rules/vehicles']", "tbody a"],
    **{page: [f".pages [href='#rules/{page}']"] for page in ("check", "travel", "edits")},
}

MISFITS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const name = (each) => each.outerHTML.slice(0, 110);
  const wide = all("html, .screen, .scroll, .card, .dock, .prompt, nav a, .button, " +
    "button:not(.token)")
    .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth);
  // A link in a line of text is as tall as the line.
  const small = all("button, .button, summary, nav a, textarea, input:not([type=file])")
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44);
  return [...wide.map((e) => `overflows: ${name(e)}`), ...small.map((e) => `small: ${name(e)}`)];
}"""
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"
FOCUS_IS_LOST = """document.activeElement.matches("body, :disabled") ||
  !document.activeElement.checkVisibility()"""

# Collects whatever is put in a live region.
LISTEN = """() => {
  window.heard = [];
  const live = "[aria-live], [role=status], [role=alert]";
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      for (const node of addedNodes.length ? addedNodes : [target]) {
        const element = node.closest ? node : node.parentElement;
        if (element?.closest(live) && node.textContent) heard.push(node.textContent);
      }
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def set_text_size(page, percent):
    sizes = {"standard": 16 * percent // 100}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})


def walk(page):
    """Go to each stop by keyboard, and name it."""
    for stop, controls in STOPS.items():
        for selector in controls:
            control = page.locator(selector).first
            control.wait_for(timeout=45_000)
            if control.evaluate("(each) => each.matches('a, button')"):
                control.press("Enter")
                page.evaluate(
                    "new Promise((next) => requestAnimationFrame(() => setTimeout(next)))"
                )
                assert not page.evaluate(FOCUS_IS_LOST), selector
        yield stop


@pytest.mark.parametrize(
    ("scheme", "viewport"), [("light", TABLET["viewport"]), ("dark", PHONE)], ids=["light", "dark"]
)
def test_every_screen_by_keyboard_at_both_text_sizes(open_app, axe, scheme, viewport):
    page, faults = open_app(color_scheme=scheme, viewport=viewport), {}
    for stop in walk(page):
        page.evaluate(UNFOLD)
        found = axe(page) + page.evaluate(MISFITS)
        set_text_size(page, 200)
        found += [f"at 200%, {each}" for each in page.evaluate(MISFITS)]
        set_text_size(page, 100)
        faults |= {each: stop for each in found if each not in faults}
    assert not faults, "\n".join(f"{stop}: {each}" for each, stop in faults.items())


def test_each_result_is_announced_once_and_typing_fires_no_shortcut(open_app):
    page = open_app("#library")
    page.locator("[value=skimmer-chase]").press("Enter")
    page.evaluate(LISTEN)

    def heard():
        return page.evaluate("heard.splice(0)")

    page.locator("[data-do=panel][value=fight]").press("Enter")
    page.locator("#panel input").first.press_sequentially("return fuel\n")
    assert not page.evaluate(FOCUS_IS_LOST)
    expect(page.locator("#turn")).to_have_text("Turn 1")
    expect(page.locator("#turn-bar")).to_contain_text("return fuel")
    heard()

    for selector in ("#row-yalua", "#row-getaway"):
        page.locator(selector).press("Enter")
    page.keyboard.press("t")
    type_roll(page, "01")
    assert heard() == ["Vehicle damage table, 2d10."]
    page.keyboard.press("Escape")
    for _ in range(2):
        page.keyboard.press("t")
        type_roll(page, 99)
        (said,) = heard()
        assert said.count("Yalua misses") == 1
    page.keyboard.press("u")
    (said,) = heard()
    assert said.startswith("Undone.")
    for screen in ("map", "fight"):
        page.locator(f"nav [href='#{screen}']").press("Enter")
        page.wait_for_selector(f"#{screen}-screen")
    assert heard() == []
