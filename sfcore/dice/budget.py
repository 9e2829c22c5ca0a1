"""Limits on the work and memory that odds may take, and a way to do that work in slices."""

from collections.abc import Callable, Generator
from math import inf
from time import monotonic
from typing import TypeVar

from sfcore.errors import RefereeError

T = TypeVar("T")
# A calculation that yields what each part of it cost, in paths, and returns its answer.
Work = Generator[float, None, T]
# A calculation that yields whenever it can give way to others, and returns its answer.
Sliced = Generator[None, None, T]

# Reading the clock costs as much as a short path does.
_BETWEEN_LOOKS = 200
SLICE_SECONDS = 0.025
_TOO_MUCH_WORK = "these odds need more work than was allowed"


def at_once(work: Sliced[T]) -> T:
    """The answer, without giving way."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        answer: T = end.value
        return answer


class TooLargeError(RefereeError):
    """Working the odds out would take more than the caller allowed."""


class _SliceOverError(Exception):
    """Unwinds a calculation, which keeps its place for when it is called again."""


class Budget:
    """So many paths through the dice, seconds from now or outcomes kept, whichever ends first."""

    def __init__(self, paths: float = inf, seconds: float = inf, outcomes: float = inf) -> None:
        self._paths, self._outcomes = paths, outcomes
        self._deadline = monotonic() + seconds
        self._slice_ends = inf
        self._next_look = 0.0
        self.spent = 0.0
        # Whoever stores an outcome counts it here.
        self.kept = 0

    def spend(self, paths: float = 1) -> None:
        self.spent += paths
        if self.spent > self._next_look:
            now = monotonic()
            if self.spent > self._paths or now > self._deadline:
                raise TooLargeError(_TOO_MUCH_WORK)
            if self.kept > self._outcomes:
                raise TooLargeError("these odds need more memory than was allowed")
            self._next_look = min(self.spent + _BETWEEN_LOOKS, self._paths)
            if now >= self._slice_ends:
                raise _SliceOverError

    def expect(self, paths: float) -> None:
        """Give up at once, if at least this much is still to come and it cannot be paid for."""
        if self.spent + paths > self._paths:
            raise TooLargeError(_TOO_MUCH_WORK)

    def finish(self, work: Work[T]) -> T:
        """Carry the work on to its answer, paying for each part."""
        while True:
            try:
                cost = next(work)
            except StopIteration as end:
                answer: T = end.value
                return answer
            self.spend(cost)

    def in_slices(self, ask: Callable[[], T]) -> Sliced[T]:
        """Ask for odds that spend this budget, again after each slice until they are ready.

        Odds carry on from where they stopped, and the time between slices is not counted.
        """
        while True:
            self._slice_ends = monotonic() + SLICE_SECONDS
            try:
                return ask()
            except _SliceOverError:
                paused = monotonic()
            finally:
                self._slice_ends = inf
            yield
            self._deadline += monotonic() - paused
