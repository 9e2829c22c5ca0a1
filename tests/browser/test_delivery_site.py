"""What the built site holds, and what it asks for."""

import gzip
import json
import re

from playwright.sync_api import expect

from tests.referee.fight.test_fight_screen import STREET
from tests.support.taps import PHONE, go_to, open_scenario, tap
from tools import visits
from tools.archives import unpack
from tools.paths import WEB
from tools.server import download_size


def test_the_download_is_at_most_8_mb(built_site):
    assert download_size(built_site) <= 8_000_000


def test_python_and_templates_ship_compiled(built_site):
    archives = [each.read_bytes() for end in ("*.zip", "*.whl") for each in built_site.rglob(end)]
    archives += [gzip.decompress(each.read_bytes()) for each in built_site.rglob("*.solid")]
    names = [name for archive in archives for name in unpack(archive)]
    assert {"os.pyc", "sfcore/cli.pyc", "referee/app.pyc", "jinja2/runtime.pyc"} <= set(names)
    assert [name for name in names if name.endswith((".py", ".html"))] == []


def test_the_notices_give_the_licence_of_what_ships(built_site):
    notices = (built_site / "notices.txt").read_text(encoding="utf-8")
    _, *sections = re.split(r"^={78}$", notices, flags=re.MULTILINE)
    texts = {
        title.split()[0].lower(): body
        for title, body in zip(sections[::2], sections[1::2], strict=True)
    }
    assert "Mozilla Public License" in texts["pyodide"]
    assert "Mozilla Public License" in texts["micropip"]
    assert "Apache License" in texts["@pyscript/core"]
    for name in ("jinja2", "markupsafe", "cattrs", "attrs", "idiomorph", "workbox-core"):
        assert len(texts[name]) > 400, name
    assert "axe-core" not in texts


def test_every_page_that_a_template_links_to_is_in_the_site(built_site):
    templates = [*WEB.glob("*.html"), *WEB.glob("referee/*/templates/*.html")]
    text = "".join(path.read_text(encoding="utf-8") for path in templates)
    files = set(re.findall(r'href="([\w./-]+)[#"]', text))
    assert {"players.html", "notices.html"} <= files
    assert [file for file in files if not (built_site / file).exists()] == []


def test_the_notices_have_a_way_back(open_app, built_site, axe):
    page = open_app("#library", viewport=PHONE)
    page.get_by_role("link", name="Third-party notices").tap()
    expect(page.locator("h1")).to_have_text("Third-party notices")
    notices = (built_site / "notices.txt").read_text(encoding="utf-8")
    titles = re.findall(r"^={78}\n(.*)\n={78}$", notices, flags=re.MULTILINE)
    expect(page.locator("h2")).to_have_text(titles)
    assert axe(page) == []
    page.get_by_role("link", name="Back to the Library").tap()
    expect(visits.wait_ready(page).locator("#library-screen")).to_be_visible()


def test_the_players_page_has_a_way_back(app, site_url):
    open_scenario(app, STREET)
    go_to(app, "Map")
    tap(app, "Players")
    with app.context.expect_page() as opened:
        app.get_by_role("link", name="Open a second window").tap()
    window = opened.value
    expect(window.locator("#players-screen")).to_be_visible()
    with window.expect_event("close"):
        window.evaluate("setTimeout(() => document.querySelector('[data-closes]').click())")

    # An installed app may have only one window, in which the link takes the app's place.
    app.goto(site_url + "players.html")
    app.get_by_role("link", name="Back to the referee").tap()
    expect(visits.wait_ready(app).locator("#map-screen")).to_be_visible()


def test_a_visit_asks_only_for_its_own_files_under_the_sub_path(open_profile, server):
    asked = []
    with open_profile() as context:
        context.on("request", lambda request: asked.append(request.url))
        page = context.pages[0]
        page.goto(server.url)
        visits.wait_ready(page)
        visits.wait_kept_offline(page)
        visits.wait_snapshot(page)
    assert any(url.endswith(".wasm") for url in asked)
    assert [url for url in asked if not url.startswith(server.url)] == []


def test_the_app_is_installable(open_profile, server, built_site):
    with open_profile() as context:
        page = context.pages[0]
        page.goto(server.url)
        visits.wait_kept_offline(page)
        report = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert report["installabilityErrors"] == []
    icons = json.loads((built_site / "manifest.webmanifest").read_bytes())["icons"]
    assert all((built_site / icon["src"]).is_file() for icon in icons)


def test_patching_keeps_the_focus_and_what_is_being_typed(app):
    app.evaluate("window.box = document.body.appendChild(document.createElement('div'))")
    app.evaluate("host.patch(box, '<p id=note>one</p><input id=typed value=1>')")
    app.fill("#typed", "42")
    app.evaluate("host.patch(box, '<p id=note>two</p><input id=typed value=1>')")
    assert app.inner_text("#note") == "two"
    assert app.evaluate("[document.activeElement.id, document.activeElement.value]") == [
        "typed",
        "42",
    ]


def test_patching_changes_the_label_of_the_button_just_tapped(app):
    app.evaluate("window.box = document.body.appendChild(document.createElement('div'))")
    app.evaluate("host.patch(box, '<button id=tapped>Roll</button>')")
    app.focus("#tapped")
    app.evaluate("host.patch(box, '<button id=tapped>Roll again</button>')")
    assert app.inner_text("#tapped:focus") == "Roll again"
