"""With no browser: forecasts' fights a second of CPU, and the cost of ten times the size."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time

from sfcore import EndTurn, Fight, Forecast, load_scenario, resolve
from sfcore.files.scenario_runner import play_scenario
from sfcore.model.actions import Afflict, LayOut
from tools.bench.harness import Bench, print_table
from tools.bench.line_ups import KINDS, fight_of, mirrored
from tools.bench.tapping import crowded_fight

FIGHTS = Path(__file__).parent.parent / "fights"
Job = Callable[[], object]


def _forecast(fight: Fight, fights: int) -> object:
    return Forecast(fight, 1).play(fights).result


def cyclists(number: int) -> Job:
    fight = mirrored(KINDS["cycles"]._replace(number=number // 2), on_map=True)
    return partial(_forecast, fight, 10)


def lay_all_out(number: int) -> Job:
    fight = play_scenario(load_scenario(crowded_fight(number, number)), 1).fight
    return partial(resolve, fight, LayOut())


def timers(number: int) -> Job:
    """Hours pass, in which each one's countdown runs out on a turn of its own."""
    fight = fight_of({"characters": {f"c{n}": {} for n in range(number)}})
    for n, ident in enumerate(fight.characters):
        fight = resolve(fight, Afflict((ident,), "unconscious", turns=5 + 3 * n)).fight
    return partial(resolve, fight, EndTurn(6000))


SIZED = {
    "Cyclists on a map": (cyclists, 10),
    "Lay all out": (lay_all_out, 40),
    "Timers": (timers, 40),
}


def _seconds(job: Job, runs: int) -> float:
    """The least, since a busy machine only ever adds to it."""
    times = []
    for _ in range(runs):
        began = process_time()
        job()
        times.append(process_time() - began)
    return min(times)


def measure(bench: Bench) -> None:
    rows = [["Forecast", "Fights a second"]]
    for path in sorted(FIGHTS.glob("*.toml")):
        fight = play_scenario(load_scenario(path.read_text(encoding="utf-8")), 1).fight
        rows.append(
            [path.stem, f"{200 / _seconds(partial(_forecast, fight, 200), bench.runs):.0f}"]
        )
    print_table(*rows)
    rows = [["", "Number", "Time", "Ten times as many", "Growth"]]
    for name, (job, number) in SIZED.items():
        usual, large = (_seconds(job(n), bench.runs) * 1000 for n in (number, 10 * number))
        rows.append(
            [name, str(number), f"{usual:.1f} ms", f"{large:.1f} ms", f"{large / usual:.1f}x"]
        )
    print_table(*rows)
