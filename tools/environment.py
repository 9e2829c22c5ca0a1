"""Set up .venv and web/node_modules. This runs before either exists, on the standard library."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

from tools.cache import digest, lock
from tools.paths import NODE_MODULES, ROOT, VENV, WEB
from tools.shell import BuildError, run

SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
OLDEST_NODE = 20


def pyproject() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def is_active() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def restart(*arguments: str) -> int:
    """Carry on under the Python of .venv."""
    command = [str(PYTHON), *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def prepare(groups: list[str]) -> None:
    """Install whatever is missing or has changed since last time."""
    with lock("environment"):
        _prepare_node()
        _prepare_python(groups)


def _prepare_node() -> None:
    stamp = NODE_MODULES / f".installed-{digest((WEB / 'package-lock.json').read_bytes())}"
    if stamp.exists():
        return
    version = run("node", "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node {OLDEST_NODE} or newer is needed; this is {version}.")
    print("Installing the npm packages", flush=True)
    run("npm", "ci", "--ignore-scripts", "--include=dev", cwd=WEB)
    stamp.touch()


def _prepare_python(groups: list[str]) -> None:
    # The stamp names the folder because a virtual environment does not survive being moved.
    created = VENV / f".created-{digest(str(VENV))}"
    if not (created.exists() and PYTHON.exists()):
        run(sys.executable, "-m", "venv", "--clear", VENV)
        created.touch()
    settings = pyproject()
    for group in groups:
        _install(f"the {group} packages", settings["dependency-groups"][group])
    editable = ["--no-build-isolation", "--editable", str(ROOT)]
    _install("sfcore, editable", editable, changes_with=repr(settings["project"]))


def _install(what: str, arguments: list[str], changes_with: str = "") -> None:
    stamp = VENV / f".installed-{digest(what)}"
    wanted = digest(*arguments, changes_with)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing {what}", flush=True)
        run(PYTHON, "-m", "pip", "install", *arguments)
        stamp.write_text(wanted)
