"""The first release's own build updates to this one, and the app runs installed."""

import io
import os
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from tests.browser.test_delivery_offline import FETCH_UPDATE
from tests.referee.fight.test_fight_screen import STREET
from tests.support.taps import go_to, open_scenario, row, tap, wait_saved
from tools import visits
from tools.archives import pack, read_folder, unpack, write_folder
from tools.cache import cached
from tools.paths import ROOT

RELEASE = "a15f193"


@pytest.fixture
def released_site(tmp_path):
    """Version 0.1.0, built by its own build script from the repository's history."""

    def build():
        command = ["git", "archive", RELEASE]
        tree = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        if tree.returncode:
            pytest.skip("this copy has no history")
        with tarfile.open(fileobj=io.BytesIO(tree.stdout)) as archive:
            archive.extractall(tmp_path / "source", filter="data")
        own = {"REFEREE_DIST", "PYTHONPATH", "VIRTUAL_ENV"}
        variables = {name: each for name, each in os.environ.items() if name not in own}
        command = [sys.executable, "build.py"]
        subprocess.run(command, cwd=tmp_path / "source", env=variables, check=True)
        return pack(read_folder(tmp_path / "source/dist/site"))

    write_folder(tmp_path / "site", unpack(cached("released-site", RELEASE, build)))
    return tmp_path / "site"


def test_the_first_release_updates_in_the_middle_of_a_roll(open_profile, server, released_site):
    today, server.folders["/app/"] = server.folders["/app/"], released_site
    with open_profile() as context:
        page = context.new_page()
        page.goto(server.url)
        visits.wait_ready(page)
        visits.wait_until(page, "navigator.serviceWorker.controller?.state === 'activated'")
        visits.wait_snapshot(page)
        open_scenario(page, STREET)
        tap(page, "End turn")
        row(page, "ann", "guard")
        page.locator("#field-range").fill("20")
        tap(page, "Type dice")
        page.keyboard.type("20\n")
        expect(page.locator("#prompt-name")).to_have_text("Damage")
        wait_saved(page)
        server.folders["/app/"] = today
        assert page.evaluate(FETCH_UPDATE) == "installed"
        with page.expect_navigation():
            page.tap("#update-now")
        visits.wait_kept_offline(visits.wait_ready(page))
    server.stop()
    with open_profile() as context:
        page = context.new_page()
        page.goto(server.url + "#fight")
        expect(visits.wait_ready(page).locator("#prompt-name")).to_contain_text("Damage")
        tap(page, "Roll it for me")
        expect(page.locator("#result")).to_contain_text("Ann hits Guard")
        tap(page, "Undo", "Undo")
        expect(page.locator("#turn")).to_have_text("Turn 1")
        go_to(page, "Party")


def test_it_installs_and_then_starts_in_its_own_window_offline(open_profile, server):
    with open_profile() as context:
        page = context.new_page()
        page.goto(server.url)
        visits.wait_kept_offline(visits.wait_ready(page))
        open_scenario(page, STREET)
        wait_saved(page)
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        app = {"manifestId": devtools.send("Page.getAppId")["appId"]}
        devtools.send("PWA.install", app | {"installUrlOrBundleUrl": server.url})
        devtools.send("PWA.changeAppUserSettings", app | {"displayMode": "standalone"})
        server.stop()
        with context.expect_page() as opened:
            devtools.send("PWA.launch", app)
        page.close()
        window = visits.wait_ready(opened.value)
        assert window.evaluate("matchMedia('(display-mode: standalone)').matches")
        expect(window.locator("#row-ann")).to_be_visible()
        go_to(window, "Library")
        expect(window.locator("#library-screen")).not_to_contain_text("install the app")
