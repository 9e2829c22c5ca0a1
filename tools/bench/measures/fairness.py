"""How mirror-image sides fare in a forecast, and how often a fight ends in a stalemate."""

from importlib.resources import files

from sfcore import Forecast, load_scenario
from sfcore.errors import BadInputError
from tools.bench.harness import Bench, print_table
from tools.bench.line_ups import APART, line_ups

FIGHTS_A_RUN = 100


def measure(bench: Bench) -> None:
    fights = FIGHTS_A_RUN * bench.runs
    rows = [[f"{fights} fights", "First listed wins", "Second", "Margin", "Stalemate", "Turns"]]
    for name, make in line_ups():
        result = Forecast(make(), 1, APART).play(fights).result
        first, second = (side.wins for side in result.sides)
        shares = first.value, second.value, (first.high - first.low) / 2, result.stalemate.value
        rows.append([name, *(f"{each:.1%}" for each in shares), f"{result.turns.value:.1f}"])
    print_table(*rows)
    rows = [["Example", "Stalemate", "Turns"]]
    for path in sorted((files("sfcore") / "examples").iterdir(), key=str):
        try:
            forecast = Forecast(load_scenario(path.read_text(encoding="utf-8")).fight, 1)
        except BadInputError:
            continue  # It shows one rule, and has no two sides.
        result = forecast.play(fights).result
        rows.append([path.name, f"{result.stalemate.value:.1%}", f"{result.turns.value:.1f}"])
    print_table(*rows)
