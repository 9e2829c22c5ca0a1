"""What a fight remembers of the fog."""

from typing import NamedTuple

from sfcore.model.place import Point


class Seen(NamedTuple):
    """`cells` is the ground seen so far, packed, on a `grid` of a size and a south-west corner.

    What the party sees now, and from the places and heights that it `passed` in its last move, is
    not in it yet. `revealed` holds the ids of those whom the referee shows wherever they are.
    """

    grid: tuple[float, float, float] = (1, 0, 0)
    cells: str = ""
    passed: tuple[tuple[Point, float], ...] = ()
    revealed: tuple[str, ...] = ()


class Glimpse(NamedTuple):
    """An obstacle as it was last seen. For each of its sides, `parts` has a bit for each part seen.

    `shape` is a checksum of its points, so that one which is moved is unseen again.
    """

    shape: int
    parts: tuple[int, ...]
    open: bool = False
