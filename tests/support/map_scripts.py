"""Running the map's own JavaScript in Node."""

import json
import shutil
import subprocess

import pytest

from tools.paths import WEB

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


def evaluated(folder, script, expression):
    """The value of an expression, in which all that the script exports has its own name."""
    shutil.copytree(WEB / "boot" / "map", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "run.js").write_text(
        f'Object.assign(globalThis, await import("./{script}"));'
        f"console.log(JSON.stringify({expression}));"
    )
    return json.loads(subprocess.check_output(["node", "run.js"], cwd=folder))
