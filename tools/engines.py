"""Set up and drive WebKit and Firefox, for the smoke tests in tests/engines/."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tools.cache import lock
from tools.paths import CACHE
from tools.shell import BuildError, can_install_packages, install_packages, run

# Each program that is needed, and Debian's package of it.
PACKAGES = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "firefox-esr": "firefox-esr"}
GECKODRIVER = CACHE / "geckodriver"


def ensure() -> None:
    with lock("engines"):
        missing = [package for program, package in PACKAGES.items() if not shutil.which(program)]
        if missing and not can_install_packages():
            raise BuildError(f"first install these Debian packages: {' '.join(missing)}")
        if missing:
            print(f"Installing {', '.join(missing)}", flush=True)
            install_packages(*missing)
        # Debian has no geckodriver. With no micromamba either, Selenium fetches Mozilla's.
        if not _geckodriver() and shutil.which("micromamba"):
            print("Installing geckodriver", flush=True)
            run("micromamba", "create", "-y", "-p", GECKODRIVER, "-c", "conda-forge", "geckodriver")


def _geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which(GECKODRIVER / "bin/geckodriver")


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = str(shutil.which("firefox-esr"))
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(_geckodriver())) as driver:
        yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1400x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            program = str(shutil.which("WebKitWebDriver"))
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()
