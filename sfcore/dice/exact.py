"""The source that gives every answer in turn, with its weight. It yields exact odds."""

from collections.abc import Callable, Collection, Hashable, Sequence
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from sfcore.dice.budget import Budget
from sfcore.dice.notation import Pool, ways
from sfcore.dice.questions import Band
from sfcore.dice.source import Dice, Item, State

T = TypeVar("T")
P = ParamSpec("P")


class Spread(NamedTuple, Generic[T]):
    """Outcomes with whole-number weights that add up to `out_of`."""

    weights: list[tuple[T, int]]
    out_of: int

    def chance(self, test: Callable[[T], object]) -> Fraction:
        return Fraction(sum(n for outcome, n in self.weights if test(outcome)), self.out_of)

    def by(self, key: Callable[[T], State]) -> dict[State, Fraction]:
        """The chance of each value that `key` takes."""
        sums: dict[State, int] = {}
        for outcome, weight in self.weights:
            value = key(outcome)
            sums[value] = sums.get(value, 0) + weight
        return {value: Fraction(weight, self.out_of) for value, weight in sums.items()}


class _Fork:
    """A question on the path being followed: the answer taken, and the weight that led to it."""

    __slots__ = ("answers", "out_of", "taken", "weight")

    def __init__(self, spread: Spread[Any], weight: int, out_of: int) -> None:
        self.answers = spread.weights
        self.taken = 0
        self.weight = weight
        self.out_of = out_of * spread.out_of


# Paths differ in their denominators, so weights are summed for each one and joined at the end.
Tally = dict[int, dict[Any, int]]


def join(tally: Tally) -> Spread[Any]:
    out_of = lcm(*tally)
    sums: dict[Any, int] = {}
    for denominator, weights in tally.items():
        scale = out_of // denominator
        for outcome, weight in weights.items():
            sums[outcome] = sums.get(outcome, 0) + weight * scale
    return Spread(list(sums.items()), out_of)


def mixed(parts: Sequence[tuple[Spread[T], int]]) -> Spread[T]:
    """The outcomes of whichever of these comes about, each as likely as its weight."""
    total, tally = sum(weight for _, weight in parts), Tally()
    for spread, weight in parts:
        sums = tally.setdefault(spread.out_of * total, {})
        for outcome, share in spread.weights:
            sums[outcome] = sums.get(outcome, 0) + share * weight
    return join(tally)


class _Walk:
    """How far a step or a chain has got, so that it can carry on after a budget's slice ends."""

    __slots__ = ("before", "items_done", "path", "states_done", "tally")

    def __init__(self, start: object) -> None:
        self.before: Spread[Any] = Spread([(start, 1)], 1)
        self.items_done = self.states_done = 0
        self.path: list[_Fork] = []
        self.tally: Tally = {}


class EveryAnswer(Dice):
    """Runs a step once for each path through its questions.

    `victims` are the ids of the pieces whose fate matters (all, if None). `settled` tells a state
    of a chain that later items cannot change the answer for.
    """

    def __init__(
        self,
        victims: Collection[str] | None = None,
        settled: Callable[[Any], bool] | None = None,
        budget: Budget | None = None,
    ) -> None:
        self._victims = victims
        self._settled = settled
        self._budget = budget or Budget()
        self._known: dict[Hashable, Spread[Any]] = {}
        self._path: list[_Fork] = []
        self._depth = 0
        self._start = (1, 1)
        self._last_item = False
        # The walks under way, outermost first, and how many of them the running code is inside.
        self._walks: list[_Walk] = []
        self._level = 0

    def spread(
        self, step: Callable[Concatenate[Dice, P], T], *args: P.args, **kw: P.kwargs
    ) -> Spread[T]:
        """Every outcome of the step. If the budget stops it, the same call carries it on."""
        level = self._level
        walk = self._enter(None)
        try:
            self._follow(walk, (1, 1), lambda: step(self, *args, **kw))
        finally:
            self._level = level
        return join(self._walks.pop().tally)

    def _enter(self, start: object) -> _Walk:
        """A new walk, or the one that was stopped here: a replayed path leads back to it."""
        if self._level == len(self._walks):
            self._walks.append(_Walk(start))
        self._level += 1
        return self._walks[self._level - 1]

    def _follow(self, walk: _Walk, start: tuple[int, int], run: Callable[[], object]) -> None:
        outer = self._path, self._depth, self._start
        path, tally, budget = walk.path, walk.tally, self._budget
        self._path, self._start = path, start
        while True:
            budget.spend()
            self._depth = 0
            outcome = run()
            weight, out_of = self._reached()
            weights = tally.setdefault(out_of, {})
            if so_far := weights.get(outcome, 0):
                weight += so_far
            else:
                budget.kept += 1
            weights[outcome] = weight
            while path:
                last = path[-1]
                last.taken += 1
                if last.taken < len(last.answers):
                    break
                path.pop()
            else:
                break
        self._path, self._depth, self._start = outer

    def _reached(self) -> tuple[int, int]:
        """The weight of the path so far, and what it is out of."""
        if not self._path:
            return self._start
        last = self._path[-1]
        return last.weight * last.answers[last.taken][1], last.out_of

    def _answer(self, key: Callable[[], Hashable], work_out: Callable[[], Spread[T]]) -> T:
        depth = self._depth
        if depth == len(self._path):
            known = key()
            spread = self._known.get(known)
            if spread is None:
                spread = self._known[known] = work_out()
            self._path.append(_Fork(spread, *self._reached()))
        self._depth = depth + 1
        fork = self._path[depth]
        answer: T = fork.answers[fork.taken][0]
        return answer

    def total(self, ask: str, who: str, pool: Pool) -> int:
        del ask, who
        if not pool.number:
            return pool.bonus
        return self._answer(lambda: pool, lambda: totals(pool))

    def lookup(self, ask: str, who: str, pool: Pool, bands: Sequence[Band[T]]) -> T:
        del ask, who
        return self._answer(lambda: (pool, *bands), lambda: outcomes(pool, bands))

    def step(self, step: Callable[Concatenate[Dice, P], T], *args: P.args, **kw: P.kwargs) -> T:
        return self._answer(
            lambda: (step, args, *kw.items()), lambda: self.spread(step, *args, **kw)
        )

    def chain(
        self, step: Callable[[Dice, State, Item], State], state: State, items: tuple[Item, ...]
    ) -> State:
        return self._answer(lambda: (step, state, items), lambda: self._chain(step, state, items))

    def _chain(
        self, step: Callable[[Dice, State, Item], State], start: State, items: tuple[Item, ...]
    ) -> Spread[State]:
        walk, outer = self._enter(start), self._last_item
        try:
            for item in items[walk.items_done :]:
                self._last_item = walk.items_done + 1 == len(items)
                for state, weight in walk.before.weights[walk.states_done :]:
                    done = self._settled is not None and self._settled(state)
                    run = (lambda s=state: s) if done else partial(step, self, state, item)
                    self._follow(walk, (weight, walk.before.out_of), run)
                    walk.states_done += 1
                walk.before, walk.tally, walk.states_done = join(walk.tally), {}, 0
                walk.items_done += 1
        finally:
            self._last_item = outer
        self._level -= 1
        return self._walks.pop().before

    def aside(self, step: Callable[[Dice, T, Any], T], state: T, plan: object) -> T:
        del step, plan
        return state

    def follows(self, victim: str) -> bool:
        return self._victims is None or victim in self._victims


def totals(pool: Pool) -> Spread[int]:
    """Each total of the dice, from the lowest up."""
    counts = ways(pool.number, pool.sides)
    return Spread(list(enumerate(counts, pool.number + pool.bonus)), pool.sides**pool.number)


def outcomes(pool: Pool, bands: Sequence[Band[T]]) -> Spread[T]:
    """Each outcome that the dice can give on a table."""
    counts, lowest = ways(pool.number, pool.sides), pool.number + pool.bonus
    sums: dict[T, int] = {}
    start = 0
    for place, band in enumerate(bands, 1):
        end = len(counts) if place == len(bands) else max(start, band.top - lowest + 1)
        if weight := sum(counts[start:end]):
            sums[band.outcome] = sums.get(band.outcome, 0) + weight
        start = end
    return Spread(list(sums.items()), pool.sides**pool.number)
