"""The baseline: the same page, app and service worker, with Python loaded as PyScript does it.

Pyodide is as published, and all Python is source. The libraries and the app come as one zip,
which is quicker than a wheel for each, so the comparison leans towards stock.
"""

from pathlib import Path

from tools import application, vendor
from tools.archives import pack, write_folder
from tools.site import Site

_EMPTY = """<!DOCTYPE html>
<html data-state="loading">
<script type="module" src="{pyscript}core.js"></script>
<script>navigator.serviceWorker.register("service-worker.js")</script>
<script type="py" config='{{"interpreter": "./{pyodide}pyodide.mjs"}}'>
from pyscript import document, window
window.performance.mark("ready")
document.documentElement.dataset.state = "ready"
</script>
"""


def build_empty(folder: Path) -> Path:
    """A page with no app at all: the least that stock PyScript can take."""
    site = Site()
    site.files["index.html"] = _EMPTY.format(
        pyscript=site.add_folder("pyscript", vendor.pyscript()),
        pyodide=site.add_folder("pyodide", vendor.pyodide(compiled=False)),
    ).encode()
    write_folder(folder, site.finish())
    return folder


def build(folder: Path) -> Path:
    site = Site()
    wheel = application.wheel()
    sources = site.add("sources.zip", pack(vendor.libraries() | application.sources()))
    config = {
        "interpreter": f"./{site.add_folder('pyodide', vendor.pyodide(compiled=False))}pyodide.mjs",
        "packages": [f"./{site.add_folder('sfcore', {wheel.name: wheel.content})}{wheel.name}"],
        "files": {f"./{sources}": f"{vendor.site_packages()}/*"},
    }
    site.add_pages({}, stock=True, config=config)
    write_folder(folder, site.finish())
    return folder
