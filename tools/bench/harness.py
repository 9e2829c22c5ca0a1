"""What every measure shares: the sites, a browser, and a way to report."""

import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Page, Playwright

from tools import chromium, site, visits
from tools.bench import stock
from tools.server import Server


@dataclass
class Bench:
    playwright: Playwright
    scratch: Path
    runs: int
    throttle: int
    built: Path | None = None

    @cached_property
    def shipped(self) -> Path:
        """The folder of the site as it ships, unless one that is `built` already was given."""
        return self.built or site.build(self.scratch / "shipped")

    @cached_property
    def stock(self) -> Path:
        """The folder of the same app on stock PyScript."""
        return stock.build(self.scratch / "stock")

    @cached_property
    def empty(self) -> Path:
        """The folder of an empty page on stock PyScript."""
        return stock.build_empty(self.scratch / "empty")

    def new_profile(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    @contextmanager
    def visit(self, url: str, profile: Path) -> Iterator[Page]:
        """Start a browser on this profile, and give the page once it is ready."""
        with chromium.open_profile(self.playwright, profile) as context:
            page = context.pages[0]
            devtools = context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": self.throttle})
            # A browser that has only just started is still busy with itself.
            page.wait_for_timeout(1000)
            page.goto(url)
            yield visits.wait_ready(page)

    @contextmanager
    def app(self, fragment: str = "") -> Iterator[Page]:
        """The shipped app, ready, with its first visit's background work out of the way."""
        with (
            Server({"/": self.shipped}) as server,
            self.visit(server.url + fragment, self.new_profile()) as page,
        ):
            wait_installed(page)
            visits.wait_snapshot(page)
            yield page


def wait_installed(page: Page) -> None:
    """Until the service worker has every file. It asks the browser, so any release will do."""
    visits.wait_until(page, "navigator.serviceWorker.controller?.state === 'activated'")


def spread(milliseconds: Sequence[float]) -> str:
    """The median, with the least and the greatest."""
    median = statistics.median(milliseconds)
    return f"{median:.0f} ms ({min(milliseconds):.0f}-{max(milliseconds):.0f})"


def print_table(*rows: Sequence[str]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("   ".join(map(str.ljust, row, widths)).rstrip())
