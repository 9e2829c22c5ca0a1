"""Other people's code as the site ships it: Pyodide, micropip, PyScript, the Python libraries."""

import hashlib
import json
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from tools import stdlib
from tools.archives import Files, read_folder, unpack
from tools.bytecode import compile_archive
from tools.cache import cached, digest
from tools.environment import pyproject
from tools.paths import NODE_MODULES
from tools.shell import run

PYODIDE = NODE_MODULES / "pyodide"
PYSCRIPT = NODE_MODULES / "@pyscript/core/dist"

# PyScript fetches each plugin's first chunk even when the plugin is switched off.
PYSCRIPT_FILES = (
    *("core.js", "core-*.js", "pyodide_graph-*.js", "deprecations-manager-*.js"),
    *("donkey-*.js", "error-*.js", "py-editor-*.js", "py-game-*.js", "py-terminal-*.js"),
)


def pyscript() -> Files:
    return {
        path.name: path.read_bytes()
        for pattern in PYSCRIPT_FILES
        for path in PYSCRIPT.glob(pattern)
    }


def pyscript_package() -> Files:
    """PyScript's own Python, which it would otherwise compile at every start."""
    return read_folder(PYSCRIPT.parent / "src/stdlib/pyscript", "pyscript/")


def pyodide(*, compiled: bool) -> Files:
    """Pyodide with micropip as its one package, as bytecode or as its makers publish it."""
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
    files = {name: (PYODIDE / name).read_bytes() for name in names}
    micropip = micropip_wheel()
    if compiled:
        files["python_stdlib.zip"] = _compile_stdlib(files["python_stdlib.zip"])
        micropip = compile_archive(
            "micropip-bytecode", stdlib.shipped(unpack(micropip)), "docstrings"
        )
    lock = _lock_file()
    entry = lock["packages"]["micropip"] | {"sha256": hashlib.sha256(micropip).hexdigest()}
    cut_lock = json.dumps({"info": lock["info"], "packages": {"micropip": entry}})
    return files | {entry["file_name"]: micropip, "pyodide-lock.json": cut_lock.encode()}


def micropip_wheel() -> bytes:
    """The release that this Pyodide was made with."""
    return wheel("micropip", f"micropip=={_lock_file()['packages']['micropip']['version']}")


def wheel(name: str, requirement: str) -> bytes:
    """A pure-Python package, for Pyodide's version of Python."""
    lock = _lock_file()

    def download() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            run(
                *(sys.executable, "-m", "pip", "download", requirement, "--no-deps"),
                *("--only-binary=:all:", "--python-version", lock["info"]["python"], "-d", folder),
            )
            return next(Path(folder).glob("*.whl")).read_bytes()

    return cached(name, digest(requirement), download)


def site_packages() -> str:
    major, minor, _ = _lock_file()["info"]["python"].split(".")
    return f"/lib/python{major}.{minor}/site-packages"


def distributions() -> list[metadata.Distribution]:
    pins = pyproject()["dependency-groups"]["site"]
    return [metadata.distribution(pin.split("==")[0]) for pin in pins]


def libraries() -> Files:
    """The libraries' source. MarkupSafe's C part is left out; it falls back to Python."""
    return {
        path.as_posix(): path.read_binary()
        for distribution in distributions()
        for path in distribution.files or ()
        if path.suffix == ".py" or path.name == "METADATA"
    }


def _lock_file() -> dict[str, Any]:
    lock: dict[str, Any] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return lock


def _compile_stdlib(archive: bytes) -> bytes:
    kept = stdlib.shipped(unpack(archive))
    # Pyodide's own modules read their docstrings.
    return compile_archive(
        "stdlib", kept, lambda path: "nothing" if "pyodide/" in path else "docstrings"
    )
