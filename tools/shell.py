"""Running other programs."""

import os
import shutil
import subprocess
from pathlib import Path

from tools.paths import ROOT


class BuildError(Exception):
    """A failure that is reported as a message, with no traceback."""


def run(program: str | Path, *arguments: str | Path, cwd: Path = ROOT) -> str:
    """Return what a program prints. It stays quiet unless it fails."""
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"{program} is needed, and is not on PATH.")
    done = subprocess.run(
        [found, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout


def can_install_packages() -> bool:
    """Whether this is root on a system like Debian."""
    return hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get") is not None


def install_packages(*names: str) -> None:
    run("apt-get", "update")
    run("apt-get", "install", "--yes", "--no-install-recommends", *names)
