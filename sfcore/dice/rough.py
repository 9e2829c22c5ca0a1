"""Exact odds by fewer paths, for rules that cannot tell certain outcomes apart."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from sfcore.dice.budget import Budget
from sfcore.dice.exact import EveryAnswer, Spread, outcomes
from sfcore.dice.notation import Pool, ways
from sfcore.dice.questions import Band
from sfcore.dice.source import Dice, Item

T = TypeVar("T")


class RoughAnswers(EveryAnswer):
    """Follows one outcome for all that act alike, such as those of `inflict` with one `grade`."""

    def __init__(
        self,
        victims: Collection[str] | None = None,
        settled: Callable[[Any], bool] | None = None,
        budget: Budget | None = None,
        grade: Callable[[Any], object] | None = None,
    ) -> None:
        super().__init__(victims, settled, budget)
        self._grade = grade

    def lookup_roughly(
        self, ask: str, who: str, pool: Pool, bands: Sequence[Band[T]], kind: Callable[[T], object]
    ) -> T:
        def merged() -> list[Band[T]]:
            firsts: dict[object, T] = {}
            return [Band(b.top, firsts.setdefault(kind(b.outcome), b.outcome), "") for b in bands]

        return self._answer(lambda: (ask, who, pool, *bands), lambda: outcomes(pool, merged()))

    def step_roughly(
        self, step: Callable[[Dice, Item], T], plan: Item, kind: Callable[[T], object]
    ) -> T:
        if not self._last_item:
            return self.step(step, plan)

        def merged() -> Spread[T]:
            spread = self.spread(step, plan)
            kinds: dict[object, tuple[T, int]] = {}
            for outcome, weight in spread.weights:
                first, so_far = kinds.get(kind(outcome), (outcome, 0))
                kinds[kind(outcome)] = first, so_far + weight
            return Spread(list(kinds.values()), spread.out_of)

        return self._answer(lambda: (step, plan, kind), merged)

    def inflict(
        self, ask: str, who: str, pool: Pool, harm: Callable[[Dice, int, Item], T], plan: Item
    ) -> T:
        grade: Callable[[T], object] | None = self._grade
        if grade is None:
            return super().inflict(ask, who, pool, harm, plan)
        return self._answer(
            lambda: (harm, pool, plan),
            lambda: _graded(pool, lambda total: harm(self, total, plan), grade),
        )

    def aside_roughly(self, step: Callable[[Dice, T, Any], T], state: T, plan: object) -> T:
        return self.aside(step, state, plan)


def _graded(pool: Pool, harm: Callable[[int], T], grade: Callable[[T], object]) -> Spread[T]:
    """The first outcome of each run of totals with one grade, weighing as much as the run."""
    counts, lowest = ways(pool.number, pool.sides), pool.number + pool.bonus
    rolls = range(lowest, lowest + len(counts))

    def end_of_run(start: int, kind: object) -> int:
        if grade(harm(rolls[-1])) == kind:
            return len(rolls)
        return bisect_left(rolls, 1, start + 1, key=lambda total: grade(harm(total)) != kind)

    runs, start = [], 0
    while start < len(rolls):
        outcome = harm(rolls[start])
        end = end_of_run(start, grade(outcome))
        runs.append((outcome, sum(counts[start:end])))
        start = end
    return Spread(runs, pool.sides**pool.number)
