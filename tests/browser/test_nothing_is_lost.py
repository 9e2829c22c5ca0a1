import json

from playwright.sync_api import expect

from tests.referee.fight.test_fight_screen import STREET
from tests.support.taps import (
    download,
    go_to,
    open_file,
    open_scenario,
    row,
    tap,
    type_roll,
    wait_saved,
)
from tools import visits
from tools.server import Server

TURN_THREE = f"""{STREET}
[[steps]]
action = "damage"
targets = "guard"
points = 33
[[steps]]
action = "end-turn"
turns = 2
[[steps]]
action = "mishap"
vehicle = "car"
result = "burning"
"""
BLOCKED = "IDBFactory.prototype.open = () => { throw new Error('storage is blocked'); }"
FULL_DISK = """() => {
  window.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""

# Closed by the page itself, a connection sends no event.
DEAD_CONNECTION = """() => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    IDBDatabase.prototype.transaction = transaction;
    this.close();
    return transaction.apply(this, given);
  };
}"""
COUNT_ASKING = "navigator.storage.persist = async () => (window.asked = true)"


def test_a_closed_tab_comes_back_at_its_prompt(app, site_url, wait_ready):
    open_scenario(app, TURN_THREE)
    row(app, "ann", "guard")
    tap(app, "20 m", "Type dice")
    type_roll(app, 20)
    wait_saved(app)
    page = app.context.new_page()
    app.close()
    page.goto(site_url + "#fight")
    wait_ready(page)
    expect(page.locator("#turn")).to_have_text("Turn 3")
    expect(page.locator("#row-guard")).to_contain_text("12/45")
    expect(page.locator("#row-car")).to_contain_text("Burning")
    expect(page.locator("#prompt-name")).to_have_text("Damage")
    tap(page, "Cancel the action", *["Undo"] * 4)  # The range, and the scenario's three steps.
    expect(page.locator("#row-guard")).to_contain_text("45/45")


def test_a_backup_restores_a_cleared_site_once(app, open_app):
    open_scenario(app, TURN_THREE)
    expect(app.locator("#panel")).to_contain_text("install the app")
    row(app, "ann")
    tap(app, "Sheet", "Keep in Library", "Close the panel")
    wait_saved(app)
    backup = download(app, "Back up now")

    page = open_app()
    newer = json.dumps(json.loads(backup) | {"format": 99})
    for text, said in [
        (backup[:-40], "cut short"),
        (newer, "newer version"),
        ("{}", "not a Frontier Referee backup"),
        (backup, "Restored 1 fight and 1 Library entry"),
        (backup, "already here"),
    ]:
        open_file(page, "backup.json", text)
        expect(page.locator("#notice")).to_contain_text(said)
    expect(page.locator("[data-do=open-fight]")).to_have_count(1)
    page.locator("[data-do=open-fight]").tap()
    tap(page, "Undo", "Undo")
    expect(page.locator("#turn")).to_have_text("Turn 1")
    wait_saved(page)

    # The fight here has moved on, so the backup's comes in beside it, and only once.
    for said in ("Restored 1 fight and 0", "already here"):
        open_file(page, "backup.json", backup)
        expect(page.locator("#notice")).to_contain_text(said)
    expect(page.locator("[data-do=open-fight]")).to_have_count(2)


def test_a_large_backup_never_enters_python(app, open_app):
    open_scenario(app, TURN_THREE)
    wait_saved(app)
    go_to(app, "Library")
    backup = app.locator("[data-do=back-up]").first
    with app.expect_download() as made:
        backup.tap()
    padding = " " * 40_000_000
    page = open_app()
    memory = "startup.python.then((python) => python._module.HEAP8.length)"
    before = page.evaluate(memory)
    for text, said in [
        (f"Name,STR{padding}", "it is not a backup, and any other file must be under 10 MB"),
        (made.value.path().read_text(encoding="utf-8") + padding, "Restored 1 fight"),
    ]:
        open_file(page, "large.json", text)
        expect(page.locator("#notice")).to_contain_text(said)
    assert page.evaluate(memory) - before < len(padding) / 2


def test_a_stale_tab_catches_up(app, site_url, wait_ready):
    open_scenario(app, STREET)
    wait_saved(app)
    other = app.context.new_page()
    other.goto(site_url + "#fight")
    wait_ready(other)
    tap(other, "End turn")
    wait_saved(other)
    app.evaluate("dispatchEvent(new Event('focus'))")
    expect(app.locator("#turn")).to_have_text("Turn 2")
    expect(app.locator("#notice")).to_have_count(0)


def test_a_site_that_is_cleared_under_the_page_is_written_back(app, site_url, wait_ready):
    open_scenario(app, TURN_THREE)
    wait_saved(app)
    site = "async () => JSON.parse(await host.store.read('setting/site'))['setting/site']"
    before = app.evaluate(site)
    cleared = {"origin": app.evaluate("origin"), "storageTypes": "indexeddb,local_storage"}
    app.context.new_cdp_session(app).send("Storage.clearDataForOrigin", cleared)
    for _ in range(50):
        if app.evaluate(site) not in {None, before}:
            break
        app.wait_for_timeout(100)
    app.reload()
    tap(wait_ready(app), "Undo", "Undo")
    expect(app.locator("#turn")).to_have_text("Turn 1")


def test_a_connection_that_died_in_silence_is_replaced(app):
    open_scenario(app, STREET)
    wait_saved(app)
    app.evaluate(DEAD_CONNECTION)
    tap(app, "End turn")
    wait_saved(app)
    app.evaluate(DEAD_CONNECTION)
    go_to(app, "Library")
    assert "Street" in download(app, "Back up everything")
    expect(app.locator(".notice")).to_have_count(0)


def test_a_backup_moves_an_ipad_into_its_installed_app(new_context, site_url, wait_ready):
    def ipad(standalone):
        page = new_context().new_page()
        page.add_init_script(f"navigator.standalone = {standalone}; {COUNT_ASKING}")
        page.goto(site_url)
        return wait_ready(page)

    safari = ipad("false")
    go_to(safari, "Rules")
    tap(safari, "Zebulon", "Critical hits")
    open_scenario(safari, TURN_THREE)
    backup = json.loads(download(safari, "Back up now"))
    backup["items"]["kept/0123456789ab"] = "[" * 200_000

    page = ipad("true")
    page.wait_for_function("window.asked")
    file = {"name": "b.json", "mimeType": "text/plain", "buffer": json.dumps(backup).encode()}
    page.locator("#moving-in input").set_input_files(file)
    expect(page.locator("#notice")).to_contain_text("Left out as damaged: 1 item")
    expect(page.locator("#moving-in")).to_have_count(0)
    go_to(page, "Fight")
    expect(page.locator("#turn")).to_have_text("Turn 3")
    go_to(page, "Rules")
    for label in ("Zebulon", "Critical hits"):
        switch = page.get_by_role("button", name=label, exact=True).last
        expect(switch).to_have_attribute("aria-pressed", "true")


def test_a_file_that_the_device_cannot_read_says_so(app):
    app.evaluate("() => { File.prototype.arrayBuffer = () => Promise.reject(new Error('gone')); }")
    open_file(app, "backup.json", "{}")
    expect(app.locator("#notice")).to_contain_text("the device could not read it")


def test_full_storage_shows_at_once_and_the_fight_can_be_exported(app):
    open_scenario(app, STREET)
    wait_saved(app)
    app.evaluate(FULL_DISK)
    tap(app, "End turn")
    expect(app.locator("#unsaved")).to_contain_text("storage is full")
    exported = download(app, "Export the fight")
    app.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    tap(app, "Undo")
    wait_saved(app)
    open_file(app, "street.json", exported)
    tap(app, "Replace mine")
    expect(app.locator("#turn")).to_have_text("Turn 2")


def test_play_goes_on_with_no_storage_at_all(new_context, site_url, wait_ready):
    context = new_context()
    context.add_init_script(BLOCKED)
    page = context.new_page()
    page.goto(site_url)
    wait_ready(page)
    tap(page, "Hover cycle hit", "Carry into a fight", "End turn")
    expect(page.locator("#unsaved")).to_contain_text("storage is blocked")
    assert "Hover cycle" in download(page, "Export the fight")


def test_backup_and_restore_need_no_python(
    new_context, server, come_back, wait_ready, errors, tmp_path
):
    page = come_back(new_context().new_page(), server)
    open_scenario(page, STREET)
    wait_saved(page)
    server.faults["sfcore-*.solid"] = "missing"
    page.reload()
    assert visits.wait_settled(page) == "failed"
    (tmp_path / "backup.json").write_text(download(page, "Back up my fights"), encoding="utf-8")

    page = new_context().new_page()
    page.goto(server.url + "#library")
    assert visits.wait_settled(page) == "failed"
    page.locator("#rescue-restore").set_input_files(tmp_path / "backup.json")
    expect(page.locator("#rescue-said")).to_contain_text("Restored 1 fight")
    server.faults.clear()
    page.reload()
    expect(wait_ready(page).locator("#fights")).to_contain_text("Street")
    errors.clear()


def test_two_copies_on_one_domain_keep_their_own_fights(
    new_context, built_site, come_back, wait_ready
):
    with Server({"/one/": built_site, "/two/": built_site}) as server:
        page = come_back(new_context().new_page(), server)
        open_scenario(page, STREET)
        wait_saved(page)
        page.goto(server.url.replace("/one/", "/two/"))
        go_to(wait_ready(page), "Library")
        expect(page.locator("#fights")).to_contain_text("No fights yet")
        page.close()  # It is still fetching, and the server is about to stop.
