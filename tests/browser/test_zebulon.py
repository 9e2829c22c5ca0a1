from playwright.sync_api import expect

from tests.referee.fight.test_fight_screen import STREET
from tests.support.taps import open_scenario, row, tap, type_roll


def test_a_zebulon_shot_with_every_house_rule(app, axe):
    app.locator("summary", has_text="Rules").tap()
    tap(app, "Zebulon with house rules")
    tap(app.locator("#column-2"), "On foot")
    expect(app.locator("#column")).to_have_text("+1")
    roll = app.locator("#go").bounding_box()
    tap(app, "Type dice")
    expect(app.locator("#reading")).to_be_visible()
    assert axe(app) == []
    type_roll(app, 15, 19)
    expect(app.locator("#result .colours b")).to_have_text("15")
    expect(app.locator("#column-2").get_by_role("img", name="left leg injured")).to_be_visible()
    assert app.locator("#go").bounding_box() == roll
    assert axe(app) == []


def test_the_zero_columns_and_a_zebulon_weapon_in_both_systems(app):
    app.locator("summary", has_text="Rules").tap()
    tap(app, "Zebulon")
    tap(app.locator("#column-2"), "On foot")
    for level, shift, column in ((0, 0, "0"), (0, 1, "/0"), (1, -10, "−X"), (8, 6, "+X")):
        app.locator("#field-level").fill(str(level))
        app.locator("#field-shift").fill(str(shift))
        expect(app.locator("#column")).to_have_text(column)

    open_scenario(app, STREET.replace("laser-pistol", "ke-2000"))
    tap(app, "20 m")
    for system, counted, not_counted in (
        ("Alpha Dawn", "Half DEX", "CS"),
        ("Zebulon", "CS", "Half"),
    ):
        tap(app, "This fight")
        app.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        tap(app.get_by_role("group", name="System"), system)
        row(app, "ann", "guard")
        expect(app.locator("#workings")).to_contain_text(counted)
        expect(app.locator("#workings")).not_to_contain_text(not_counted)
        expect(app.locator("#workings").get_by_text("Beam skill")).to_have_count(1)
        tap(app, "Type dice")
        type_roll(app, 3)
        if app.locator("#prompt").count():
            tap(app, "Roll it for me")
        expect(app.locator("#result")).to_contain_text("Ann hits Guard")
        tap(app, "Undo")
