"""A limit on the work that exact odds may take."""

from math import inf
from time import monotonic

from sfcore.errors import RefereeError

# Reading the clock costs as much as a short path does.
_BETWEEN_LOOKS = 200


class TooLargeError(RefereeError):
    """Working the odds out would take more than the caller allowed."""


class Budget:
    """So many paths through the dice, or so many seconds from now, whichever ends first."""

    def __init__(self, paths: float = inf, seconds: float = inf) -> None:
        self._paths = paths
        self._deadline = monotonic() + seconds
        self._spent = self._next_look = 0.0

    def spend(self, paths: float = 1) -> None:
        self._spent += paths
        if self._spent > self._next_look:
            if self._spent > self._paths or monotonic() > self._deadline:
                raise TooLargeError("these odds need more work than was allowed")
            self._next_look = min(self._spent + _BETWEEN_LOOKS, self._paths)
