"""Take the pictures of the manual again: `.venv/bin/python -m tools.pictures`.

It needs ImageMagick, whose `convert` keeps the files small.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tools import chromium, site, visits
from tools.paths import ROOT
from tools.server import Server

PICTURES = ROOT / "docs/pictures"
_TABLET: dict[str, Any] = {"viewport": {"width": 1180, "height": 820}, "device_scale_factor": 1}


def _tap(page: Page, *labels: str) -> None:
    for label in labels:
        exact = page.get_by_role("button", name=label, exact=True)
        row = page.locator("button.row", has=page.get_by_text(label, exact=True))
        exact.or_(row).first.tap()


def _keep(page: Page, name: str) -> None:
    page.wait_for_selector("[aria-busy=true]", state="detached")
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # For moves to glide, and the fog to lift.
    fewer_colours = ["convert", "-", "+dither", "-colors", "255", "-strip"]
    picture = page.screenshot(animations="disabled")
    subprocess.run([*fewer_colours, f"PNG8:{PICTURES / name}.png"], input=picture, check=True)


def _tour(page: Page) -> None:
    _tap(page, "Jetcopter crash")
    _keep(page, "shot")

    page.get_by_role("link", name="Fight", exact=True).tap()
    _tap(page, "Start a fight", "Your own")
    page.get_by_label("Name", exact=True).fill("Dana")
    _tap(page, "Laser rifle", "More DEX", "More DEX", "More Skill with them", "Add Dana")
    page.get_by_label("Name", exact=True).fill("Yalua")
    _tap(page, "Projectile", "Automatic rifle", "Yazirian")
    page.locator("#panel").evaluate("panel => panel.scrollTo(0, 0)")
    _keep(page, "add")

    _tap(page, "Add Yalua", "Opponents", "3", "In new vehicles", "Hover cycle")
    page.get_by_label("Speed m/turn").fill("80")
    _tap(page, "Pirate", "Dana", "Hover cycle 1", "30 m", "More Dial", "More Dial", "Type dice")
    for key in ("0", "9", "1"):
        page.locator("#prompt").get_by_role("button", name=key, exact=True).tap()
    _keep(page, "dice")
    _tap(page, "Cancel the action")

    page.evaluate("location.hash = 'rules/weapons.laser-rifle'")
    page.wait_for_selector("#fight-screen", state="detached")
    _keep(page, "rules")


def _example(page: Page, name: str) -> None:
    page.get_by_role("link", name="Library", exact=True).tap()
    page.locator(f"[data-do=open-example][value={name}]").tap()
    page.wait_for_selector("#lead")


def _lead(page: Page) -> None:
    """The top button of Up next, after a pause so that it is not taken for a bounce."""
    page.wait_for_timeout(400)
    page.locator("#lead").tap()


def _evening(page: Page) -> None:
    _example(page, "street-gunfight")
    _tap(page, "Got it")
    _lead(page)
    _keep(page, "fight")

    _lead(page)
    _tap(page, "This fight", "Make a party of Party", "End the fight")
    for name in ("deck-boarding", "skimmer-chase", "gunship-hunt"):
        _tap(page, "New encounter")
        page.locator(f"[data-do=encounter-example][value={name}]").tap()
        page.get_by_role("link", name="Party", exact=True).tap()
    _tap(page, "Close the panel")
    _keep(page, "party")

    _example(page, "deck-boarding")
    page.get_by_role("link", name="Map", exact=True).tap()
    _tap(page, "Fog", "On", "Players")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open a second window").tap()
    page.bring_to_front()
    _tap(page, "Close the panel")
    for _ in range(3):
        _lead(page)
    _keep(page, "map")
    _keep(opened.value, "players")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium.launch_options(playwright))
        context = browser.new_context(**chromium.TABLET | _TABLET)
        with Server({"/": site.build(Path(folder))}) as server:
            page = context.new_page()
            page.goto(server.url + "#shot")
            visits.wait_kept_offline(visits.wait_ready(page))
            _tour(page)
            _evening(page)


if __name__ == "__main__":
    main()
