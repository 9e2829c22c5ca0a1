"""Repeat visits boot from a memory snapshot, and a bad one falls back unseen."""

import pytest

from tools import visits

# Zeroes part of the stored snapshot. With `resign`, its checksum is made to agree.
DAMAGE = """async ({ start, resign }) => {
  const cache = await caches.open(`frontier-referee:${location.pathname}:snapshot`);
  const [key] = await cache.keys();
  const stored = await cache.match(key);
  const bytes = new Uint8Array(await stored.arrayBuffer()).fill(0, start, start + 100_000);
  const headers = new Headers(stored.headers);
  const fnv = (sum, word) => Math.imul(sum ^ word, 16777619);
  const sum = new Int32Array(bytes.buffer).reduce(fnv, 2166136261);
  if (resign) headers.set("X-Checksum", `${bytes.length}.${sum}`);
  await cache.put(key, new Response(bytes, { headers }));
}"""


def reboot(page):
    """Reload, and say how Python was booted."""
    page.reload()
    return visits.wait_ready(page).get_attribute("html", "data-boot")


def python(page, code):
    return page.evaluate("(code) => startup.python.then((py) => py.runPython(code))", code)


def test_a_restored_app_paints_the_same_and_can_read_its_files(new_context, site_url):
    page = new_context().new_page()
    page.goto(site_url)
    visits.wait_snapshot(visits.wait_ready(page))
    read_examples = """
from importlib.resources import files
examples = [path for path in (files("sfcore") / "examples").iterdir() if path.suffix == ".toml"]
"".join(path.read_text() for path in sorted(examples, key=str))
"""
    first = page.inner_text("#app"), python(page, read_examples)
    assert all(first)
    assert reboot(page) == "snapshot"
    assert (page.inner_text("#app"), python(page, read_examples)) == first


def test_two_boots_from_one_snapshot_roll_different_dice(app):
    rolls = set()
    for _ in range(2):
        assert reboot(app) == "snapshot"
        rolls.add(python(app, "import random; random.Random().random()"))
        rolls.add(python(app, "random.random()"))
    assert len(rolls) == 4


@pytest.mark.parametrize(
    "damage",
    [{"start": 3_000_000, "resign": False}, {"start": 0, "resign": True}],
    ids=["corrupted in storage", "refused by Pyodide"],
)
def test_a_bad_snapshot_falls_back_unseen_and_is_replaced(app, damage):
    app.evaluate(DAMAGE, damage)
    assert reboot(app) == "install"
    visits.wait_snapshot(app)
    assert reboot(app) == "snapshot"


def test_a_snapshot_that_restores_but_cannot_start_the_app_falls_back(
    new_context, server, build_variant
):
    bridge = """
from pyscript import document

async def start():
    if document.documentElement.dataset.boot == "snapshot":
        raise RuntimeError
"""
    server.folders["/app/"] = build_variant({"referee/bridge.py": bridge})
    page = new_context().new_page()
    page.goto(server.url)
    visits.wait_snapshot(visits.wait_ready(page))
    assert reboot(page) == "install"


def test_a_start_that_never_finished_is_not_repeated_from_the_snapshot(app):
    app.route("**/core.js", lambda route: route.fulfill(content_type="text/javascript"), times=1)
    app.reload()
    app.wait_for_selector("html[data-state=loading][data-boot=snapshot]", state="attached")
    assert reboot(app) == "install"


def test_a_browser_update_does_not_use_the_old_snapshot(app):
    app.add_init_script("Object.defineProperty(navigator, 'userAgent', { value: 'Newer/2.0' })")
    assert reboot(app) == "install"


def test_the_app_starts_when_storage_is_refused(new_context, site_url):
    page = new_context().new_page()
    page.add_init_script("""
      const refuse = () => { throw new DOMException("Refused", "SecurityError"); };
      for (const name of ["caches", "localStorage"]) {
        Object.defineProperty(window, name, { get: refuse });
      }""")
    page.goto(site_url)
    assert visits.wait_ready(page).get_attribute("html", "data-boot") == "install"
