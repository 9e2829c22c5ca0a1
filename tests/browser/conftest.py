"""Fixtures that drive the built site in Chromium. Most tests need only `app`."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tools import chromium, site
from tools.paths import NODE_MODULES
from tools.server import Server

BOOT_TIMEOUT_MS = 60_000
expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The site's folder, built from the work tree for this run alone."""
    return site.build(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="session")
def site_url(built_site):
    """The site's address, under a sub-path as on GitHub Pages."""
    with Server({"/frontier-referee/": built_site}) as server:
        yield server.url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**chromium.launch_options(playwright)) as launched:
        yield launched


@pytest.fixture(scope="session")
def wait_ready():
    """`wait_ready(page)` returns once Python answers taps, and fails with the page's own reason."""

    def wait(page):
        settled = "html:not([data-state=loading])"
        page.wait_for_selector(settled, state="attached", timeout=BOOT_TIMEOUT_MS)
        state = page.get_attribute("html", "data-state")
        assert state == "ready", page.text_content("#failed-detail")
        return page

    return wait


@pytest.fixture
def errors():
    """Console and page errors so far. Any still in the list when the test ends fail it."""
    seen = []
    yield seen
    assert not seen, "\n".join(seen)


@pytest.fixture
def watch(errors):
    """`watch(context)` adds a browser context's errors to `errors`."""

    def listen(context):
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on("weberror", lambda event: errors.append(str(event.error)))
        context.set_default_timeout(15_000)
        return context

    return listen


@pytest.fixture
def new_context(browser, watch):
    """`new_context(**options)` is a touch tablet with fresh storage and no service worker."""
    contexts = []

    def create(**options):
        defaults = chromium.TABLET | {"service_workers": "block"}
        contexts.append(watch(browser.new_context(**defaults | options)))
        return contexts[-1]

    yield create
    for context in contexts:
        context.close()


@pytest.fixture
def open_app(new_context, site_url, wait_ready):
    """`open_app("#shot", color_scheme="dark", viewport=...)` is a ready page."""

    def open_page(fragment="", **options):
        page = new_context(**options).new_page()
        page.goto(site_url + fragment)
        return wait_ready(page)

    return open_page


@pytest.fixture
def app(open_app):
    """A ready page: 1180x820, touch, fresh storage."""
    return open_app()


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` lists the accessibility faults that axe-core finds, one line each."""

    def check(page):
        page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
        violations = page.evaluate("axe.run().then((results) => results.violations)")
        return [f"{v['id']}: {node['html']}" for v in violations for node in v["nodes"]]

    return check
