"""The subcommands of build.py. Each takes its arguments and returns an exit status."""

import argparse
import os
import subprocess
import time
from collections.abc import Callable

from tools import site
from tools.environment import SCRIPTS
from tools.paths import DIST, ROOT, WEB
from tools.server import Server
from tools.shell import BuildError

CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-cache"],
    ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"],
)


def build(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="build.py build").parse_args(arguments)
    started = time.monotonic()
    folder = site.build(DIST)
    print(f"Built {folder} in {time.monotonic() - started:.1f} s", flush=True)
    return 0


def serve(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="build.py serve")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    port = parser.parse_args(arguments).port
    build([])
    try:
        server = Server({"/": DIST / "site"}, port, gzip=True)
    except (OSError, OverflowError) as error:
        raise BuildError(f"cannot serve on port {port} ({error}). Try --port 0.") from error
    print(f"Serving {server.url} (Ctrl+C stops it)", flush=True)
    server.serve_forever()
    return 0


def test(arguments: list[str]) -> int:
    from tools import chromium, engines

    if arguments[:1] == ["--engines"]:
        engines.ensure()
        return _call(["pytest", "tests/engines", *arguments[1:]])
    chromium.ensure()
    if arguments:
        return _call(["pytest", *arguments])
    build([])
    failed = [" ".join(check) for check in CHECKS if _call(check)]
    print(f"\nFailed: {'; '.join(failed)}" if failed else "\nAll checks passed.")
    return 1 if failed else 0


def bench(arguments: list[str]) -> int:
    from tools.bench import runner

    return runner.main(arguments)


def _call(command: list[str]) -> int:
    print(f"\n$ {' '.join(command)}", flush=True)
    program, *arguments = command
    variables = os.environ | {"PYTHONPATH": str(WEB)}
    return subprocess.call([SCRIPTS / program, *arguments], cwd=ROOT, env=variables)


COMMANDS: dict[str, Callable[[list[str]], int]] = {
    "build": build,
    "serve": serve,
    "test": test,
    "bench": bench,
}
