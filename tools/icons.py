"""Redraw the PNG icons from web/icons/icon.svg: `.venv/bin/python -m tools.icons`."""

from playwright.sync_api import sync_playwright

from tools import chromium
from tools.paths import WEB

# Name, pixels, and whether the corners are filled because the system cuts its own shape.
ICONS = (
    ("icon-192.png", 192, False),
    ("icon-512.png", 512, False),
    ("maskable-512.png", 512, True),
    ("apple-touch-icon.png", 180, True),
)


def main() -> None:
    drawing = (WEB / "icons/icon.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**chromium.launch_options(playwright)).new_page()
        for name, size, filled in ICONS:
            corners = "rect { rx: 0 }" if filled else ""
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<style>body {{ margin: 0 }} {corners}</style>{drawing}")
            page.screenshot(path=WEB / "icons" / name, omit_background=True)


if __name__ == "__main__":
    main()
