"""Running a benchmark's own Python inside the page's Pyodide."""

import base64

from playwright.sync_api import Page

from tools.archives import Files, pack
from tools.paths import ROOT

_INSTALL = """async (archive) => {
  const pyodide = await startup.python;
  pyodide.FS.writeFile("/tmp/bench.zip", Uint8Array.fromBase64(archive));
  pyodide.runPython("import sys; sys.path.append('/tmp/bench.zip')");
}"""
_CALL = """async ([module, name, values]) =>
  (await startup.python).pyimport(`tools.bench.${module}`)[name](...values)"""


def install(page: Page, *modules: str, libraries: Files | None = None) -> None:
    """Make these modules of `tools.bench` importable there."""
    names = ("__init__", "bench/__init__", *(f"bench/{each}" for each in modules))
    files = {f"tools/{name}.py": (ROOT / f"tools/{name}.py").read_bytes() for name in names}
    page.evaluate(_INSTALL, base64.b64encode(pack(files | (libraries or {}))).decode())


def call(page: Page, module: str, name: str, *values: object) -> str:
    return str(page.evaluate(_CALL, [module, name, values]))
