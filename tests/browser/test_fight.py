from playwright.sync_api import expect

from tests.referee.fight.test_fight_screen import STREET
from tests.support.taps import go_to, open_scenario, row, tap, type_roll, wait_saved

# A wake lock that counts its requests, and refuses them when told to.
WAKE_LOCK = """
window.locks = 0;
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  window.locks += 1;
  if (window.refuse) throw new DOMException("No", "NotAllowedError");
  return (window.lock = { released: false, async release() { this.released = true; } });
} } });
"""


def test_undo_redo_and_fudging_across_a_reload(app, wait_ready):
    open_scenario(app, STREET)
    tap(app, "20 m")
    before = app.locator("#roster").inner_text()
    row(app, "ann", "guard")
    app.get_by_label("Dial SEU").fill("10")
    tap(app, "Type dice")
    type_roll(app, 20, 60)
    expect(app.locator("#row-guard")).to_contain_text("Dead")
    told = app.locator("#result").inner_text()
    tap(app, "Undo")
    wait_saved(app)
    app.reload()
    wait_ready(app)
    assert app.locator("#roster").inner_text() == before
    app.keyboard.press("Control+Shift+Z")
    expect(app.locator("#result")).to_have_text(told, use_inner_text=True)
    tap(app, "Change To hit, d100: 20", "Miss")
    expect(app.locator("#result")).to_contain_text("picked Miss")
    expect(app.locator("#row-guard")).to_contain_text("45/45")


def test_four_groups_of_eight_and_a_double_tap(app):
    go_to(app, "Fight")
    tap(app, "Start a fight", "8", "Thug", "Guard", "Pirate", "Soldier", "Party", "5", "Marshal")
    expect(app.locator("#roster .row")).to_have_count(5)
    tap(app, "Close the panel", "Thugs 8 of 8 up", "Marshals 5 of 5 up", "20 m", "Roll")
    expect(app.locator("#roster")).to_contain_text("24 to act")
    app.evaluate("window.hurried = true")
    app.get_by_role("button", name="End turn").dblclick()
    expect(app.locator("#turn")).to_have_text("Turn 2")


def test_damage_settled_on_paper_by_keyboard(app):
    open_scenario(app, STREET)
    app.locator("#row-ann").press("Enter")
    app.get_by_role("button", name="Damage").press("Enter")
    app.get_by_label("Points", exact=True).fill("14")
    app.keyboard.press("Enter")
    app.keyboard.press("r")
    expect(app.locator("#row-ann")).to_contain_text("31/45")
    app.keyboard.press("e")
    expect(app.locator("#turn")).to_have_text("Turn 2")


def test_the_screen_is_kept_awake_again_and_a_refusal_breaks_nothing(app):
    app.evaluate(WAKE_LOCK)
    open_scenario(app, STREET)
    app.wait_for_function("window.locks === 1")
    tap(app, "Initiative")
    assert app.evaluate("locks") == 1

    # The browser lets go of it while the page is hidden, and refuses another until a tap.
    app.evaluate("lock.release(); refuse = true")
    app.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    app.wait_for_function("window.locks === 2")
    app.evaluate("refuse = false")
    tap(app, "End turn")
    expect(app.locator("#turn")).to_have_text("Turn 2")
    assert app.evaluate("[locks, lock.released]") == [3, False]

    go_to(app, "Shot")
    app.wait_for_function("lock.released")
