"""Assemble the static site.

Everything under assets/ has its content's hash in its URL, so a page only ever meets files of
its own build, whatever a cache between it and the host holds.
"""

import base64
import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

import jinja2
from markupsafe import Markup

from tools import application, notices, stdlib, vendor
from tools.application import Wheel
from tools.archives import Files, fingerprint, read_folder, solid, unpack, write_folder
from tools.bundler import OLDEST_BROWSERS, Bundler
from tools.bytecode import compile_archive
from tools.cache import digest, lock
from tools.paths import WEB

ASSETS = "assets/"
# Not .gz, which some hosts unpack on the way.
SOLID = ".solid"
SERVICE_WORKER = "start/service-worker.js"


class Site:
    """A site being put together in memory."""

    def __init__(self) -> None:
        self.files: Files = read_folder(WEB / "icons", "icons/")
        self.files["manifest.webmanifest"] = (WEB / "manifest.webmanifest").read_bytes()
        self.bundler = Bundler()

    def add(self, name: str, content: bytes) -> str:
        """Add one asset and return its URL."""
        stem, suffix = Path(name).name.rsplit(".", 1)
        url = f"{ASSETS}{stem}-{digest(content)}.{suffix}"
        self.files[url] = content
        return url

    def add_folder(self, name: str, files: Files) -> str:
        """Add assets that must keep their own names, and return their folder's URL."""
        url = f"{ASSETS}{name}-{fingerprint(files)}/"
        self.files |= {url + path: content for path, content in files.items()}
        return url

    def add_pages(self, build: Mapping[str, object], **variables: object) -> None:
        """Render each web/*.html as a Jinja template. Its scripts see `build` as BUILD."""

        def script(name: str) -> str:
            return self.add(name, self.bundler.script(name, {"BUILD": build}))

        def inline_script(name: str) -> Markup:
            return Markup(self.bundler.script(name, {}, module=False).decode().strip())

        *others, last = (f"{name} {version}" for name, version in OLDEST_BROWSERS.items())
        pages = jinja2.Environment(
            loader=jinja2.FileSystemLoader(WEB),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        pages.globals.update(
            variables,
            script=script,
            notices=lambda: notices.sections(self.bundler.packages),
            oldest_browsers=f"{', '.join(others)} or {last}",
            inline_script=inline_script,
            stylesheet=self.add("styles.css", self.bundler.stylesheet()),
            pyscript=self.add_folder("pyscript", vendor.pyscript()) + "core.js",
        )
        # The notices come last, once every script has been bundled and its packages are known.
        self.bundler.script(SERVICE_WORKER, {"PRECACHE": []})
        for page in sorted(WEB.glob("*.html"), key=lambda page: (page.stem == "notices", page)):
            self.files[page.name] = pages.get_template(page.name).render().encode()

    def finish(self) -> Files:
        """Add the notices as text, and the service worker that keeps every other file."""
        self.files["notices.txt"] = notices.text(self.bundler.packages)
        precache = [_precache_entry(url, content) for url, content in sorted(self.files.items())]
        worker = self.bundler.script(SERVICE_WORKER, {"PRECACHE": precache}, module=False)
        return self.files | {"service-worker.js": worker}


def _precache_entry(url: str, content: bytes) -> dict[str, str | None]:
    return {
        "url": url,
        "revision": None if url.startswith(ASSETS) else digest(content),
        # A cut-off file, or a hotel's sign-in page in its place, then fails the whole update.
        "integrity": "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode(),
    }


def assemble(wheel: Wheel) -> Files:
    site = Site()
    runtime = vendor.pyodide(compiled=True)
    pyodide = site.add_folder("pyodide", runtime)
    rules = compile_archive("sfcore", unpack(wheel.content), "signatures")
    libraries = stdlib.shipped(vendor.libraries() | vendor.pyscript_package())
    app = application.with_compiled_templates(application.sources())
    urls = {
        "wasm": pyodide + "pyodide.asm.wasm",
        "stdlib": pyodide + "python_stdlib.zip",
        "lock": pyodide + "pyodide-lock.json",
        "micropip": pyodide + next(name for name in runtime if name.endswith(".whl")),
        "libraries": site.add(
            "libraries.zip", compile_archive("libraries", libraries, "docstrings")
        ),
        "wheel": site.add(f"sfcore{SOLID}", solid(rules)),
        "app": site.add(f"referee{SOLID}", solid(compile_archive("referee", app, "signatures"))),
    }
    build = {
        # Names all that a memory snapshot depends on.
        "id": digest(*urls.values(), fingerprint(read_folder(WEB / "boot"))),
        "pyodide": pyodide,
        "wheelName": wheel.name,
        "files": {name: {"url": url, "size": len(site.files[url])} for name, url in urls.items()},
    }
    worker = site.add("worker.js", site.bundler.script("worker/worker.js", {"BUILD": build}))
    interpreter = site.add("interpreter.js", site.bundler.script("start/interpreter.js", {}))
    config = {"interpreter": f"./{interpreter}", "plugins": ["!error"]}
    site.add_pages(build | {"worker": worker}, stock=False, config=config)
    return site.finish()


def build(dist: Path) -> Path:
    """Write the wheel and the site into `dist`, and return the site's folder."""
    wheel = application.wheel()
    files = assemble(wheel)
    folder = dist / "site"
    with lock("output"):
        shutil.rmtree(folder, ignore_errors=True)
        write_folder(folder, files)
        for old in dist.glob("sfcore-*.whl"):
            old.unlink()
        (dist / wheel.name).write_bytes(wheel.content)
    return folder
