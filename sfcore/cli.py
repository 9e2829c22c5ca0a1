"""The `sfcore` command."""

import argparse
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from time import monotonic

from sfcore.analysis.forecast.cores import MOST_CORES, play_on_cores, usable_cores
from sfcore.analysis.forecast.evening import (
    EncounterError,
    EveningForecast,
    EveningResult,
    in_a_row,
)
from sfcore.analysis.forecast.opening import USUAL_RANGE
from sfcore.analysis.forecast.results import (
    MOST_FIGHTS,
    USUAL_FIGHTS,
    Forecast,
    ForecastResult,
    Runs,
    new_seed,
)
from sfcore.errors import BadInputError, within
from sfcore.files.saves import plain
from sfcore.files.scenario import load_scenario
from sfcore.files.scenario_runner import play_scenario
from sfcore.files.text import LARGEST_FILE, decoded
from sfcore.model.fight import Fight
from sfcore.rulebook import standard_rulebook
from sfcore.wording import tell
from sfcore.wording.forecast import TACTICS, evening_lines, report, report_lines

FAILED, BAD_FILE, INTERRUPTED = 1, 2, 130
_BAR, _REDRAW = 30, 0.1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sfcore", description="Star Frontiers combat rules.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="play scenario files and print the log")
    run.add_argument("files", nargs="+", type=Path, metavar="FILE")
    run.add_argument("--seed", type=int, help="repeat the rolls of steps that give no dice")
    roster = commands.add_parser("roster", help="print what a CSV or stat blocks are read as")
    roster.add_argument("files", nargs="+", type=Path, metavar="FILE")
    roster.add_argument("--toml", action="store_true", help="print one scenario file of them all")
    forecast = commands.add_parser(
        "forecast",
        help="play a scenario's fight out many times, from where its steps leave it",
        epilog=" ".join(TACTICS),
    )
    option = forecast.add_argument
    option("files", nargs="+", type=Path, metavar="FILE", help="several are played in a row")
    option("--fights", type=int, default=USUAL_FIGHTS, help="how many (default %(default)s)")
    option("--seed", type=int, help="repeat a run")
    option("--range", type=int, default=USUAL_RANGE, help="meters, if not known (%(default)s)")
    option("--flees", action="append", metavar="SIDE", help="in place of whoever is chased")
    option("--cores", type=int, default=usable_cores(), help="how many to use (%(default)s)")
    option("--json", action="store_true", help="print the result as JSON")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if args.command == "roster":
            status = _roster(args.files, as_scenario=args.toml)
        elif args.command == "forecast":
            status = _forecast(args)
        else:
            status = max(_run(path, args.seed) for path in args.files)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has gone. This keeps the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    return status


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decoded(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise BadInputError(error.strerror or "cannot be read") from None


def _complain(path: Path, problem: object) -> None:
    print(" ".join(f"{path}: {problem}".splitlines()), file=sys.stderr)


def _roster(paths: Sequence[Path], *, as_scenario: bool) -> int:
    # Its patterns take a while to compile, which the other commands need not wait for.
    from sfcore.files.roster import read_roster
    from sfcore.files.roster.preview import preview_lines, scenario_text, warnings

    readings = []
    for path in paths:
        try:
            readings.append(reading := read_roster(_text(path), standard_rulebook()))
        except BadInputError as error:
            _complain(path, error)
            continue
        if not as_scenario:
            print(*preview_lines(reading), sep="\n")
        for warning in warnings(reading) if as_scenario else ():
            _complain(path, warning)
    if len(readings) < len(paths):
        return BAD_FILE
    if as_scenario:
        try:
            text = scenario_text(readings)
        except BadInputError as error:
            _complain(paths[-1], error)
            return BAD_FILE
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # TOML has no other.
        print(text, end="")
    return 0


def _run(path: Path, seed: int | None) -> int:
    try:
        scenario = load_scenario(_text(path))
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


def _forecast(args: argparse.Namespace) -> int:
    seed = new_seed() if args.seed is None else args.seed
    fights, path = [], args.files[0]
    try:
        within(args.fights, 1, MOST_FIGHTS, "fights")
        within(args.cores, 1, MOST_CORES, "cores")
        for path in args.files:
            played = play_scenario(load_scenario(_text(path)), seed)
            if played.failures:
                _complain(path, played.failures[0])
                return FAILED
            fights.append(played.fight._replace(title=played.fight.title or path.stem))
        path = args.files[0]
        settings = seed, args.range, args.flees
        forecast = _forecast_of(fights, *settings)
    except BadInputError as error:
        _complain(args.files[error.number] if isinstance(error, EncounterError) else path, error)
        return BAD_FILE
    make = partial(_forecast_of, fights, *settings)
    with closing(play_on_cores(forecast, make, args.fights, args.cores)) as playing:
        status = _show_progress(playing, forecast, args.fights)
    if forecast.fights:
        print(_told(forecast.result, fights[0].title, as_json=args.json))
    return status


def _forecast_of(
    fights: Sequence[Fight], seed: int, meters: int, fleeing: list[str] | None
) -> Forecast | EveningForecast:
    if fights[1:]:
        return in_a_row(fights, seed, meters, fleeing)
    return Forecast(fights[0], seed, meters, fleeing)


def _told(result: ForecastResult | EveningResult, title: str, *, as_json: bool) -> str:
    if isinstance(result, ForecastResult):
        data, lines = plain(result), [title, *report_lines(report(result))]
    else:
        data, lines = {"encounters": [*map(plain, result.encounters)]}, [*evening_lines(result)]
    return json.dumps(data, indent=2) if as_json else "\n".join(lines)


def _show_progress(playing: Iterator[None], forecast: Runs, fights: int) -> int:
    """The bar is for a terminal only. Ctrl-C keeps the fights played so far."""
    drawn, line = 0.0, ""
    try:
        for _ in playing:
            if sys.stderr.isatty() and monotonic() - drawn > _REDRAW:
                bar = "#" * (_BAR * forecast.fights // fights)
                drawn, line = monotonic(), f"[{bar:-<{_BAR}}] {forecast.fights:,} of {fights:,}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        if line:
            print(f"\r{' ' * (len(line) + 2)}\r", end="", file=sys.stderr, flush=True)
    return 0
