from playwright.sync_api import expect

from tests.browser.taps import tap, type_roll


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
