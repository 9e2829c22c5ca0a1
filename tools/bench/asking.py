"""Has the page show the odds of random actions in place of its own. This runs inside Pyodide."""

import gc
from collections.abc import Iterator
from functools import cache

from referee.app import App
from referee.odds.state import OddsBoard
from tools.bench.random_actions import Case, cases

_waiting: list[Iterator[Case]] = []


@cache
def _board() -> OddsBoard:
    return next(
        each for each in gc.get_objects() if isinstance(each, App) and each.store.has_read
    ).odds


def begin(number: int, seed: int, house: bool) -> None:
    _waiting[:] = [cases(number, seed, house=house)]


def ask_next() -> str:
    """From the next tap on, the page asks about the next action. Gives its kind."""
    kind, fight, action = next(_waiting[0])
    board = _board()
    vars(board)["ask"] = lambda _: OddsBoard.ask(board, (fight, action))
    return kind


def margin() -> float:
    return _board().shown.margin
