"""Offline starts, updates, and copies of the app that share a domain."""

import pytest
from playwright.sync_api import expect

from tests.referee.fight.test_fight_screen import STREET
from tests.support.taps import PHONE, UPRIGHT, go_to, open_scenario, row, tap, type_roll, wait_saved
from tools import chromium, visits

IS_NEXT_BUILD = """startup.python.then((python) => python.runPython(
  "import importlib.util; importlib.util.find_spec('referee.next_build') is not None"))"""

# Gives the state that the new service worker's install ends in.
FETCH_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((next) => setTimeout(next, 20));
  return worker?.state ?? "redundant";
}"""

LINKS = "[...document.querySelectorAll('nav a, main')].map((each) => each.getBoundingClientRect())"
COVERED_CONTROLS = """() => {
  const bar = document.getElementById("update");
  const box = bar.getBoundingClientRect();
  return [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((control) => !bar.contains(control) && control.checkVisibility())
    .filter((control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
    })
    .map((control) => control.outerHTML);
}"""


@pytest.fixture(scope="module")
def next_build(build_variant):
    return build_variant({"referee/next_build.py": ""})


@pytest.fixture
def installed(come_back, server):
    """`installed(context)` is a page of a browser that has the snapshot and the offline copy."""

    def visit_again(context):
        page = come_back(context.new_page(), server)
        visits.wait_kept_offline(page)
        return page

    return visit_again


def visit(context, url):
    page = context.new_page()
    page.goto(url)
    visits.wait_ready(page)
    visits.wait_kept_offline(page)
    return page


def test_a_cold_start_works_with_the_server_stopped(open_profile, server):
    with open_profile() as context:
        visit(context, server.url)
    server.stop()
    with open_profile() as context:
        page = visit(context, server.url + "?from=home-screen#shot")
        tap(page, "Hover cycle hit", "Carry into a fight")
        for screen in ("Map", "Library", "Rules"):
            go_to(page, screen)
            expect(page.locator(f"#{screen.lower()}-screen")).to_be_visible()
        visits.wait_snapshot(page)  # which takes the worker, so that runs offline too
        page.reload()
        assert visits.wait_ready(page).get_attribute("html", "data-boot") == "snapshot"


def layouts(page):
    """Where the links to the screens are, and the screen, at each width."""
    for size in (chromium.TABLET["viewport"], UPRIGHT, PHONE):
        page.set_viewport_size(size)
        yield page.evaluate(f"JSON.stringify({LINKS})")


def test_an_update_waits_for_a_tap_and_moves_or_covers_no_control(
    open_profile, server, next_build, installed, axe
):
    with open_profile() as context:
        page = installed(context)
        other_tab = visit(context, server.url)
        expect(page.locator("#update")).to_be_hidden()
        before = list(layouts(page))

        server.folders["/app/"] = next_build
        assert page.evaluate(FETCH_UPDATE) == "installed"
        expect(page.locator("#update")).to_contain_text("Update ready")
        server.stop()

        page.bring_to_front()
        page.reload()
        assert not visits.wait_ready(page).evaluate(IS_NEXT_BUILD)
        expect(page.locator("#update")).to_be_visible()
        for layout, expected in zip(layouts(page), before, strict=True):
            assert layout == expected
            expect(page.locator("#update-now")).to_be_in_viewport(ratio=1)
            assert page.evaluate(COVERED_CONTROLS) == []
        assert axe(page) == []

        with page.expect_navigation():
            page.tap("#update-now")
        assert visits.wait_ready(page).evaluate(IS_NEXT_BUILD)
        assert page.get_attribute("html", "data-boot") == "install"
        expect(page.locator("#update")).to_be_hidden()

        assert not other_tab.evaluate(IS_NEXT_BUILD)
        expect(other_tab.locator("#update")).to_be_visible()


def test_an_update_in_the_middle_of_a_roll_loses_nothing(
    open_profile, server, next_build, installed
):
    with open_profile() as context:
        page = installed(context)
        open_scenario(page, STREET)
        tap(page, "End turn")
        row(page, "ann", "guard")
        tap(page, "20 m", "Type dice")
        server.folders["/app/"] = next_build
        assert page.evaluate(FETCH_UPDATE) == "installed"
        expect(page.locator("#update")).to_be_visible()
        type_roll(page, 20)
        wait_saved(page)
        with page.expect_navigation():
            page.tap("#update-now")
        assert visits.wait_ready(page).evaluate(IS_NEXT_BUILD)
        expect(page.locator("#prompt-name")).to_have_text("Damage")
        tap(page, "Roll it for me")
        expect(page.locator("#result")).to_contain_text("Ann hits Guard")
        tap(page, "Undo", "Undo", "Undo")  # The shot, the range and the end of the turn.
        expect(page.locator("#turn")).to_have_text("Turn 1")


def test_an_emptied_cache_does_not_shut_out_a_newer_build(
    open_profile, server, next_build, installed, errors
):
    with open_profile() as context:
        page = installed(context)
        page.evaluate("caches.keys().then((all) => Promise.all(all.map((n) => caches.delete(n))))")
        server.folders["/app/"] = next_build
        page.reload()
        assert visits.wait_ready(page).evaluate(IS_NEXT_BUILD)
        with page.expect_navigation():
            page.tap("#update-now")
        visits.wait_kept_offline(page)
    errors.clear()  # the browser's reports of the old build's files


@pytest.mark.parametrize("fault", ["cut", "garbled"])
def test_half_an_update_changes_nothing(open_profile, server, next_build, installed, errors, fault):
    with open_profile() as context:
        page = installed(context)
        server.folders["/app/"] = next_build
        server.faults["referee-*.solid"] = fault
        assert page.evaluate(FETCH_UPDATE) == "redundant"
        expect(page.locator("#update")).to_be_hidden()
    errors.clear()  # the browser's report of the failed download
    server.stop()
    with open_profile() as context:
        assert not visit(context, server.url).evaluate(IS_NEXT_BUILD)


def test_copies_under_one_domain_keep_their_own_caches(open_profile, server, next_build):
    server.folders["/app/beta/"] = server.folders["/app/"]
    beta_url = server.url + "beta/"
    with open_profile() as context:
        visits.wait_snapshot(visit(context, beta_url))
        page = visit(context, server.url)
        server.folders["/app/"] = next_build
        assert page.evaluate(FETCH_UPDATE) == "installed"
        with page.expect_navigation():
            page.tap("#update-now")
        visits.wait_snapshot(visits.wait_ready(page))
    server.stop()
    with open_profile() as context:
        assert visit(context, server.url).evaluate(IS_NEXT_BUILD)
        beta = visit(context, beta_url)
        assert not beta.evaluate(IS_NEXT_BUILD)
        assert beta.get_attribute("html", "data-boot") == "snapshot"
