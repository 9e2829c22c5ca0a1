"""A handful of dice, such as 2d10+7."""

import re
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from sfcore.errors import BadInputError, quoted

MOST_DICE = 2000
MOST_SIDES = 100
_NOTATION = re.compile(r"(\d{0,5})d(\d{1,4})([+-]\d{1,5})?|(\d{1,5})", re.ASCII)


class Pool(NamedTuple):
    number: int
    sides: int = 10
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Pool":
        """Read `2d10+3`, `d100` or a plain number."""
        match = _NOTATION.fullmatch("".join(text.lower().split()))
        if not match:
            raise BadInputError(f"{quoted(text)} is not dice; write them like 2d10 or 1d5+3")
        number, sides, bonus, flat = match.groups()
        pool = cls(0, 10, int(flat)) if flat else cls(int(number or 1), int(sides), int(bonus or 0))
        if pool.number > MOST_DICE or not 2 <= pool.sides <= MOST_SIDES:
            raise BadInputError(f"a roll has at most {MOST_DICE} dice of 2-{MOST_SIDES} sides")
        return pool

    @property
    def top(self) -> int:
        """The most the dice can show, before the bonus."""
        return self.number * self.sides

    @property
    def dice(self) -> str:
        """What to pick up, without the bonus."""
        return "d100" if self[:2] == (1, 100) else f"{self.number}d{self.sides}"

    def __str__(self) -> str:
        if not self.number:
            return str(self.bonus)
        return f"{self.dice}{self.bonus:+}" if self.bonus else self.dice

    def read(self, typed: str) -> int:
        """The total that real dice show. A lone d10 or d100 shows its top face as zeros."""
        digits = typed.strip()
        if digits.isascii() and digits.isdigit() and len(digits) < 8:
            shown = int(digits)
            if not shown and self.number == 1 and self.sides in {10, 100}:
                return self.sides
            if self.number <= shown <= self.top:
                return shown
        given = f", not {quoted(digits)}" if digits else ""
        raise BadInputError(f"{self.dice} shows {self.number}-{self.top}{given}")

    def is_complete(self, digits: str) -> bool:
        """Whether no further digit could belong to this roll, so that it need not wait for Enter.

        A leading zero is a die's own: 0 is all that a d10 shows, and 07 all that a d100 does.
        """
        if not (digits.isascii() and digits.isdigit()):
            return False
        if digits.startswith("0"):
            return len(digits) >= (1 if self[:2] == (1, 10) else 2)
        return len(digits) > len(str(self.top)) or int(digits) * 10 > self.top


D10 = Pool(1, 10)
D100 = Pool(1, 100)


@lru_cache(maxsize=256)
def ways(number: int, sides: int) -> tuple[int, ...]:
    """How many ways the dice can make each total, from the lowest total up."""
    counts = [1]
    padding = [0] * sides
    for _ in range(number):
        # Adding a die sums a sliding window, which is a difference of running totals.
        running = list(accumulate(counts + padding[1:]))
        counts = list(map(sub, running, padding + running))
    return tuple(counts)
