"""Loading shows real progress, and always ends: in the app, or in a cause and Retry."""

import re

import pytest
from playwright.sync_api import expect

from tools import visits
from tools.paths import ROOT


@pytest.fixture
def page(new_context, server, errors):
    with new_context() as context:
        yield context.new_page()
    errors.clear()  # the browser reports each fault that these tests cause


@pytest.mark.parametrize(
    ("pattern", "fault", "cause"),
    [
        ("*.wasm", "missing", "did not arrive"),
        ("*.wasm", "garbled", "hit an error"),
        ("python_stdlib.zip", "cut", "did not arrive"),
        ("sfcore-*.solid", "missing", "did not arrive"),
        ("sfcore-*.solid", "garbled", "hit an error"),
        ("pyodide.asm.mjs", "missing", "did not arrive"),
        ("main-*.js", "missing", "did not arrive"),
        ("core-*.js", "missing", "did not arrive"),
        ("py-editor-*.js", "missing", "did not arrive"),
        ("styles-*.css", "missing", "did not arrive"),
    ],
)
def test_a_file_that_fails_gives_a_plain_cause(page, server, pattern, fault, cause):
    server.faults[pattern] = fault
    page.goto(server.url)
    assert visits.wait_settled(page) == "failed"
    expect(page.locator("#failed-cause")).to_contain_text(cause)
    expect(page.get_by_role("button", name="Retry")).to_be_visible()


@pytest.mark.parametrize(
    ("lack", "cause"),
    [
        ("CSS.supports = () => false; WebAssembly.compile = () => Promise.reject(Error())", "old"),
        ("delete window.WebAssembly", "Lockdown Mode"),
    ],
    ids=["old", "no WebAssembly"],
)
def test_a_browser_that_cannot_run_it_is_told_why_and_which_can(page, server, lack, cause):
    page.add_init_script(lack)
    page.goto(server.url)
    assert visits.wait_settled(page) == "failed"
    expect(page.locator("#failed-cause")).to_contain_text(cause)
    oldest = re.search("at least (.*)\\.", page.inner_text("#oldest-browsers"))[1]
    assert re.fullmatch(r"Safari [\d.]+, Chrome \d+ or Firefox \d+", oldest)
    assert oldest in (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def test_retry_starts_the_app_once_the_file_is_back(page, server, axe):
    server.faults["*.wasm"] = "cut"
    page.goto(server.url)
    assert visits.wait_settled(page) == "failed"
    expect(page.locator("#loading")).to_be_hidden()
    assert "pyodide.asm.wasm" in page.text_content("#failed-detail")
    assert [fault for fault in axe(page) if not fault.startswith("landmark-one-main")] == []

    server.faults.clear()
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").tap()
    visits.wait_ready(page)
    expect(page.locator("#failed")).to_be_hidden()


def test_a_stalled_download_shows_its_bytes_and_then_gives_up(page, server, built_site):
    [wasm] = built_site.rglob("*.wasm")
    server.faults["*.wasm"] = "stalled"
    page.clock.install()
    page.goto(server.url)
    expect(page.locator("header nav")).to_be_visible()

    kinds = ("zip", "whl", "json", "solid")
    counted = [wasm, *(path for kind in kinds for path in built_site.rglob(f"*.{kind}"))]
    total = sum(path.stat().st_size for path in counted)
    arrived = total - (wasm.stat().st_size + 1) // 2
    expect(page.locator("#loading-text")).to_have_text(
        f"{arrived / 1e6:.1f} of {total / 1e6:.1f} MB"
    )
    expect(page.locator("#loading-bar")).to_have_js_property("value", arrived / total)

    page.clock.run_for(31_000)
    assert visits.wait_settled(page) == "failed"
    expect(page.locator("#failed-cause")).to_contain_text("stalled")


def test_an_error_in_python_is_shown_with_its_traceback_folded_away(page, server, build_variant):
    broken = "async def start():\n    raise LookupError('no such screen')\n"
    server.folders["/app/"] = build_variant({"referee/bridge.py": broken})
    page.goto(server.url)
    assert visits.wait_settled(page) == "failed"
    expect(page.locator("#failed-cause")).to_contain_text("hit an error")
    expect(page.locator("#failed-detail")).to_contain_text("LookupError: no such screen")
    expect(page.locator("#failed-detail")).to_be_hidden()
