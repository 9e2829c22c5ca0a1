from playwright.sync_api import expect

from tests.support.taps import PHONE, tap, type_roll


def test_both_examples(app):
    tap(app, "Hover cycle hit")
    expect(app.locator("#chance")).to_have_text("15%")
    expect(app.locator("#result")).to_contain_text("Steering Jammed Right")
    tap(app, "Jetcopter crash")
    expect(app.locator("#result")).to_contain_text("crashes from 75 m")
    expect(app.locator("#result")).to_contain_text("Pilot takes 41 damage")


def test_typed_dice(app):
    roll = app.locator("#go").bounding_box()
    tap(app, "Type dice")
    type_roll(app, "101")
    expect(app.locator("#roll-error")).to_contain_text("1-100")
    expect(app.locator("#roll")).to_have_value("101")
    tap(app.locator("#prompt"), "0", "7")
    expect(app.locator("#prompt-name")).to_have_text("Vehicle damage table")
    expect(app.locator("#roll")).to_have_value("")
    type_roll(app, 18)
    expect(app.locator("#result")).to_contain_text("Steering Jammed Straight")
    assert app.locator("#go").bounding_box() == roll

    tap(app.locator("#column-2"), "On foot")
    tap(app, "Type dice")
    type_roll(app, 7, 4)
    expect(app.locator("#roll-error")).to_contain_text("5d10 shows 5-50")


def test_a_bad_value_stays_in_its_field(app):
    dial = app.get_by_label("Dial SEU")
    dial.fill("77")
    expect(app.locator("#field-seu-error")).to_have_text("Dial must be from 1 to 10, not 77.")
    expect(dial).to_have_value("77")
    tap(app, "More Dial")
    expect(dial).to_have_value("6")
    expect(app.locator("#go")).to_be_enabled()


def test_large_odds_come_from_the_worker(app):
    tap(app.locator("#column-2"), "On foot")
    tap(app, "Laser rifle", "Power backpack", "Point blank 10 m", "2")
    app.get_by_label("Dial SEU").fill("20")
    app.get_by_text("Target's stamina and defenses").tap()
    tap(app, "Albedo suit")
    # 33% to hit. Two hits of 20d10 nearly always get past 100 + 45, and one nearly never does.
    expect(app.locator("#odds[aria-busy=false]")).to_contain_text("13%", timeout=60_000)


def test_the_best_shot_comes_from_the_worker_and_roll_stays_put(app):
    place = app.locator("#go").bounding_box()
    tap(app, "Best shot")
    app.locator("#best button").first.tap(timeout=60_000)
    expect(app.get_by_label("Dial SEU")).to_have_value("10")
    expect(app.locator("#odds[aria-busy=false]")).to_contain_text("Damage 10–200")
    assert app.locator("#go").bounding_box() == place


def test_a_phone_keeps_the_chance_and_roll_in_view(open_app):
    page = open_app(viewport=PHONE)
    tap(page, "Long 100 m")
    expect(page.locator("#chance")).to_be_in_viewport()
    tap(page, "Roll")
    expect(page.locator("#result")).to_be_in_viewport()
    assert page.evaluate("document.querySelector('.desk').scrollWidth") <= PHONE["width"]


def test_on_a_phone_the_result_covers_no_notice_and_the_links_take_one_row(open_app):
    page = open_app(viewport=PHONE)
    page.locator("summary", has_text="Rules").tap()
    tap(page, "Zebulon", "Hover cycle hit")
    expect(page.locator("#notice")).to_be_visible()
    result, roll = (page.locator(each).bounding_box() for each in ("#result", "#go"))
    assert result["y"] + result["height"] <= roll["y"] < page.locator("#notice").bounding_box()["y"]
    assert len({link.bounding_box()["y"] for link in page.locator(".top nav a").all()}) == 1
