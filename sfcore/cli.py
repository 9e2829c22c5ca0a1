"""The `sfcore` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from sfcore.errors import BadInputError
from sfcore.files.expectations import play_scenario
from sfcore.files.scenario import Scenario, load_scenario
from sfcore.files.text import LARGEST_FILE, decoded
from sfcore.wording import tell

FAILED, BAD_FILE = 1, 2


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="sfcore", description="Star Frontiers combat rules.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="play scenario files and print the log")
    run.add_argument("files", nargs="+", type=Path, metavar="FILE")
    run.add_argument("--seed", type=int, help="repeat the rolls of steps that give no dice")
    args = parser.parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = max(_run(path, args.seed) for path in args.files)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has gone. This keeps the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    return status


def _read(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            return load_scenario(decoded(file.read(LARGEST_FILE + 1)))
    except OSError as error:
        raise BadInputError(error.strerror or "cannot be read") from None


def _complain(path: Path, problem: object) -> None:
    print(" ".join(f"{path}: {problem}".splitlines()), file=sys.stderr)


def _run(path: Path, seed: int | None) -> int:
    try:
        scenario = _read(path)
        played = play_scenario(scenario, seed)
    except BadInputError as error:
        _complain(path, error)
        return BAD_FILE
    print(scenario.fight.title or path.stem)
    for number, entry in enumerate(played.entries, 1):
        for place, line in enumerate(tell(entry.events)):
            print(f"{'' if place else f'{number}.':>4} {line}")
    for failure in played.failures:
        _complain(path, failure)
    return FAILED if played.failures else 0
