"""A whole evening by touch: prepared from pasted text in one browser, and played in another."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.evening_texts import CANYON, CHASE, DECK, PARTY
from tests.support.taps import COUNTING, PHONE, go_to, row, tap, wait_saved

ENCOUNTERS = {"Starship deck": DECK, "City blocks": CHASE, "Canyon": CANYON}
MEMBERS = "mara-quill", "oolo", "tk-rik"
# Far more than a party needs when all of its rolls are the best there are.
MOST_STEPS = 150
# What the page is waiting for: nothing, a tap on Up next, a choice, or the best roll of its dice.
WANTED = """(sign) => {
  if (document.querySelector(sign)) return "";
  if (!document.getElementById("prompt")) return "lead";
  const roll = document.getElementById("roll");
  if (!roll) return "choice";
  return roll.ariaLabel.endsWith("d100") ? "01" : roll.placeholder.match(/\\d+$/)[0];
}"""


def paste(page, text, into):
    page.get_by_label("Stat blocks or a spreadsheet").fill(text)
    tap(page, f"Add to the {into}")


def with_a_party(page):
    page.get_by_role("button", name="Add your party").tap()
    tap(page, "Paste stat blocks or a CSV")
    paste(page, PARTY, "party")
    return page


def lend_a_skimmer(page):
    tap(page, "Add", "Vehicles", "Party")
    page.locator("#panel").get_by_role("button", name="Skimmer").first.tap()
    row(page, "skimmer")
    tap(page, "Sheet")
    page.get_by_role("button", name="Seats").tap()
    tap(page.get_by_role("group", name="Driver"), "The party")


def prepared(page):
    """The link to the evening."""
    tap(with_a_party(page), "This party", "The players roll real dice")
    for ground, text in ENCOUNTERS.items():
        tap(page, "New encounter", "Paste a module's text")
        paste(page, text, "encounter")
        if text is CHASE:
            lend_a_skimmer(page)
        go_to(page, "Map")
        tap(page, "Maps")
        page.get_by_role("button", name=ground).tap()
        page.get_by_role("link", name="Done").tap()
    tap(page, "Send the whole evening", "Copy the link")
    expect(page.locator("#notice")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def play_until(page, sign):
    """Follow Up next until this shows. Rolls go in by key, which is quicker than the keypad."""
    for _ in range(MOST_STEPS):
        match page.evaluate(WANTED, sign):
            case "":
                return
            case "lead":
                page.locator("#lead").tap()
            case "choice":
                page.locator("[data-do=choose].primary").tap()
            case roll:
                page.keyboard.type("0" if roll == "10" else roll)
    pytest.fail(f"{sign} never showed")


def standing(page):
    """Each member's stamina, and the rounds and spare loads of their weapon."""
    rows = {each: page.inner_text(f"#row-{each}") for each in MEMBERS}
    return {
        each: (
            int(re.search(r"(-?\d+)/\d+", text)[1]),
            re.search(r"(?:rifle|pistol) (.+)", text)[1],
        )
        for each, text in rows.items()
    }


def win(page, window):
    """Play to the end. The party comes home as the fight left it, which is what it gives."""
    play_until(page, "body:not(:has(#prompt)) #decided")
    expect(window.locator("#winner")).to_have_count(0)  # The fog might hide more.
    go_to(page, "Fight")
    left = standing(page)
    page.locator("#decided").tap()
    expect(window.locator("#winner")).to_have_text("Party wins")
    expect(window.locator("#whose")).to_have_text("The fight is over")
    expect(page.locator("#party-screen")).to_be_visible()
    assert standing(page) == left
    return left


def set_out(page, title):
    """The party comes into the next fight as it stood at home."""
    before = standing(page)
    tap(page, f"Next: {title}")
    go_to(page, "Fight")
    assert standing(page) == before
    go_to(page, "Map")


def test_an_evening_is_prepared_passed_on_and_played_to_the_end(open_app, wait_ready):
    desk = open_app("", permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")
    address, _, fragment = prepared(desk).partition("#")
    desk.context.close()

    page = open_app(f"#{fragment}", reduced_motion="reduce")
    page.evaluate(COUNTING)
    tap(page, "Add it", "Next: The Cargo Hold")
    expect(page.locator("#read-aloud")).to_contain_text("The hatch grinds open")
    tap(page, "Players")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open a second window").tap()
    window = opened.value
    page.bring_to_front()  # A page behind another gets one frame a second, which taps wait for.
    expect(window.locator("#players-screen")).to_contain_text("Mara Quill")
    expect(window.locator("#players-screen")).not_to_contain_text("Bosun Harrak")  # Behind a wall.
    expect(window.locator("#players-screen")).not_to_contain_text("Explorer")
    tap(page, "Close the panel")
    go_to(page, "Fight")
    fresh = standing(page)
    row(page, "oolo")
    tap(page, "Damage")
    page.get_by_label("Points", exact=True).fill("15")
    tap(page, "Take 15 off")
    go_to(page, "Map")
    left = win(page, window)
    assert left["mara-quill"][1] != fresh["mara-quill"][1]
    assert left["oolo"][0] <= 65 - 15

    # First aid gives back 10, and no medic can operate on themselves.
    tap(page, "Patch up")
    play_until(page, "body:not(:has(#prompt))")
    assert standing(page)["oolo"][0] == left["oolo"][0] + 10

    set_out(page, "The Getaway")
    go_to(page, "Fight")
    expect(page.locator("#row-tk-rik")).to_contain_text("Driver")
    expect(page.locator("#row-skimmer ~ .nested").first.locator(".row")).to_have_count(3)
    go_to(page, "Map")
    play_until(page, "#prompt-target")
    parts = "#prompt", "#turn", "#log"
    before = [page.inner_text(each) for each in parts]
    wait_saved(page)
    page.goto("about:blank")
    page.goto(address)
    assert [wait_ready(page).inner_text(each) for each in parts] == before
    page.evaluate(COUNTING)
    win(page, window)

    expect(page.get_by_role("button", name="Keep Skimmer")).to_be_visible()
    set_out(page, "Dry Gulch")
    win(page, window)
    expect(page.locator("#encounters .badge")).to_have_text(["Played"] * 3)


def test_on_a_phone_each_step_of_preparing_comes_into_sight(open_app):
    page = with_a_party(open_app("", viewport=PHONE))
    tap(page, "New encounter")
    expect(page.get_by_role("button", name="Paste a module's text")).to_be_in_viewport(ratio=1)
    tap(page, "Paste a module's text")
    paste(page, CANYON, "encounter")
    go_to(page, "Map")
    tap(page, "Maps")
    page.get_by_role("button", name="Canyon").tap()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.95)
