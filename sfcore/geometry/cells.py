"""A region of the plane as square cells, each in it or not. A row is the bits of an int."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import ceil, e, floor, pi
from typing import NamedTuple

from sfcore.model.place import Box, Point, box_round, edges

SIDE = 200
# Meters across the finest cell.
SMALLEST = 0.25
FULL_ROW = (1 << SIDE) - 1
Rows = tuple[int, ...]
NOTHING: Rows = (0,) * SIDE
EVERYTHING: Rows = (FULL_ROW,) * SIDE
_FROM_COLUMN = [FULL_ROW >> column << column for column in range(SIDE + 1)]
# A grid starts at a multiple of this many cells, so that a small change to a map does not move it.
_SNAP = 10
# A cell is tested a hair off its middle. Lines between round points would often pass right through
# that, and rounding could then leave it out of both the outlines that meet there.
_MIDDLE = 0.5 + pi / 10**4, 0.5 + e / 10**4


class Grid(NamedTuple):
    """`SIDE` cells each way, of `size` meters, from its south-west corner."""

    size: float = 1
    west: float = 0
    south: float = 0

    @property
    def box(self) -> Box:
        return self.west, self.south, self.west + SIDE * self.size, self.south + SIDE * self.size

    def holds(self, rows: Rows, point: Point) -> bool:
        column, row = (point[0] - self.west) / self.size, (point[1] - self.south) / self.size
        return 0 <= column < SIDE and 0 <= row < SIDE and bool(rows[int(row)] >> int(column) & 1)

    def filled(self, outlines: Iterable[Sequence[Point]]) -> Rows:
        """The cells whose middles are within any of the outlines."""
        rows, size = list(NOTHING), self.size
        west, south = self.west + size * (_MIDDLE[0] - 1), self.south + size * _MIDDLE[1]
        for outline in outlines:
            corners = [((x - west) / size, (y - south) / size) for x, y in outline]
            inside = list(NOTHING)
            for one, other in edges(corners, closed=True):
                _flip_east_of(inside, *((one, other) if one[1] < other[1] else (other, one)))
            rows = list(map(int.__or__, rows, inside))
        return tuple(rows)

    def boxes(self, rows: Rows) -> Iterator[Box]:
        """The region as boxes that do not overlap. Like runs of neighbouring rows are one box."""
        size, west, south = self
        since: dict[tuple[int, int], int] = {}
        for number, row in enumerate((*rows, 0)):
            now = {run: since.pop(run, number) for run in _runs(row)}
            for (left, right), low in since.items():
                yield (
                    west + left * size,
                    south + low * size,
                    west + right * size,
                    south + number * size,
                )
            since = now

    def moved_to(self, other: "Grid", rows: Rows) -> Rows:
        if other == self:
            return rows
        return other.filled(
            ((x, y), (to_x, y), (to_x, to_y), (x, to_y)) for x, y, to_x, to_y in self.boxes(rows)
        )


def _flip_east_of(rows: list[int], low: Point, high: Point) -> None:
    """A cell is inside an outline when an odd number of its sides lie west of it."""
    first, last = max(0, ceil(low[1])), min(SIDE, ceil(high[1]))
    if first >= last or min(low[0], high[0]) >= SIDE:
        return
    slope = (high[0] - low[0]) / (high[1] - low[1])
    x = low[0] + (first - low[1]) * slope
    for row in range(first, last):
        if x < SIDE:
            rows[row] ^= _FROM_COLUMN[int(x)] if x > 0 else FULL_ROW
        x += slope


def _runs(row: int) -> Iterator[tuple[int, int]]:
    """The first column of each run of cells, and the one past its last."""
    while row:
        lowest = row & -row
        carried = row + lowest
        yield lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        row &= carried


def grid_over(points: Sequence[Point]) -> Grid:
    """A fine grid that has them all about its middle, with a margin."""
    west, south, east, north = box_round(points)
    sizes = (SMALLEST * step * 2.0**power for power in count() for step in (1, 1.25, 1.5))
    size = next(n for n in sizes if n * (SIDE - 2 * _SNAP) >= max(east - west, north - south))

    def start(low: float, high: float) -> float:
        return (floor((low + high) / 2 / size / _SNAP + 0.5) * _SNAP - SIDE / 2) * size

    return Grid(size, start(west, east), start(south, north))


def either(one: Rows, other: Rows) -> Rows:
    return tuple(map(int.__or__, one, other))


def all_but(rows: Rows) -> Rows:
    return tuple([FULL_ROW ^ row for row in rows])


def widened(rows: Rows) -> Rows:
    """With each cell that touches the region."""
    wide = [(row | row << 1 | row >> 1) & FULL_ROW for row in rows]
    return tuple([a | b | c for a, b, c in zip([0, *wide], wide, [*wide[1:], 0], strict=False)])
