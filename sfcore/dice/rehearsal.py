"""The source with no luck in it, which shows where an action would lead."""

from collections.abc import Sequence
from typing import TypeVar

from sfcore.dice.notation import Pool
from sfcore.dice.questions import Band
from sfcore.dice.source import Dice

T = TypeVar("T")


class Rehearsal(Dice):
    """Dice give their average, attacks miss, and checks are all `passing` or all failing.

    Without `injuries` it follows nobody's fate, which is quicker when only a path is wanted.
    """

    def __init__(self, *, passing: bool = True, injuries: bool = True) -> None:
        self._passing, self._injuries = passing, injuries

    def total(self, ask: str, who: str, pool: Pool) -> int:
        del ask, who
        return pool.number * (pool.sides + 1) // 2 + pool.bonus

    def lookup(self, ask: str, who: str, pool: Pool, bands: Sequence[Band[T]]) -> T:
        return bands[-1].outcome if ask == "to-hit" else super().lookup(ask, who, pool, bands)

    def check(self, ask: str, who: str, score: int) -> bool:
        del ask, who, score
        return self._passing

    def follows(self, victim: str) -> bool:
        del victim
        return self._injuries
