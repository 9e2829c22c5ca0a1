"""Find or install the Chromium that tests and benchmarks drive."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from tools.cache import lock
from tools.shell import BuildError, can_install_packages, install_packages, run

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Chromium's own toolbar is a web page too, and would cost a renderer for every new window.
_UNUSED = (
    "InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton",
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
)  # fmt: skip
TABLET: dict[str, Any] = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}


def launch_options(playwright: Playwright) -> dict[str, Any]:
    return {
        "executable_path": _installed() or playwright.chromium.executable_path,
        "args": ["--disable-gpu", "--disable-quic", f"--disable-features={','.join(_UNUSED)}"],
    }


def open_profile(playwright: Playwright, folder: Path) -> BrowserContext:
    """A browser of its own whose storage outlives it, as a tablet's does."""
    return playwright.chromium.launch_persistent_context(
        folder, **launch_options(playwright), **TABLET
    )


def ensure() -> None:
    """Use a Chromium on PATH, else Playwright's download, else Debian's package when root."""
    with lock("chromium"):
        if _installed() or _downloaded():
            return
        print("Installing Chromium", flush=True)
        try:
            libraries = ["--with-deps"] if can_install_packages() else []
            run(sys.executable, "-m", "playwright", "install", "--no-shell", *libraries, "chromium")
        except BuildError as error:
            if not can_install_packages():
                advice = "Install Chromium or Chrome, and put it on PATH or in REFEREE_CHROMIUM."
                raise BuildError(f"{error}\n{advice}") from error
            install_packages("chromium")


def _installed() -> str | None:
    return os.environ.get("REFEREE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def _downloaded() -> bool:
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()
