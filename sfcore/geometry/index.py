"""Finding the segments near a line without looking at them all."""

from collections.abc import Container, Iterable, Iterator
from math import sqrt
from typing import NamedTuple

from sfcore.geometry.segments import TOUCH, Frame, Segment, crossing
from sfcore.model.place import Point, between, box_round

# Stepping to a cell costs about as much as testing a few segments.
_SEGMENTS_A_CELL = 3
_MOST_COLUMNS = 64


class Crossing(NamedTuple):
    """`share` is how far along the line it is, from 0 to 1."""

    share: float
    at: Point
    segment: Segment


class Index:
    """A grid of square cells, each listing the segments that pass through it."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self.segments = tuple(segments)
        ends = [point for each in self.segments for point in (each.start, each.end)] or [(0, 0)]
        self._west, self._south, east, north = box_round(ends)
        wide, tall = east - self._west, north - self._south
        even = sqrt(wide * tall * _SEGMENTS_A_CELL / (len(self.segments) or 1))
        self._size = max(even, wide / _MOST_COLUMNS, tall / _MOST_COLUMNS, 1.0)
        rows, columns = range(int(tall / self._size) + 1), range(int(wide / self._size) + 1)
        self._columns: list[list[list[int]]] = [[[] for _ in rows] for _ in columns]
        for number, each in enumerate(self.segments):
            for cell in self._cells(each.start, each.end, TOUCH):
                cell.append(number)

    def _cells(self, start: Point, end: Point, margin: float) -> list[list[int]]:
        """Each cell that comes within the margin of the line."""
        size = self._size
        (x1, y1), (x2, y2) = (start, end) if start <= end else (end, start)
        x1, x2 = (x1 - self._west) / size, (x2 - self._west) / size
        y1, y2 = (y1 - self._south) / size, (y2 - self._south) / size
        margin /= size
        slope = (y2 - y1) / (x2 - x1) if x2 > x1 else 0.0
        cells = []
        for column in range(
            max(0, int(x1 - margin)), min(len(self._columns), int(x2 + margin) + 1)
        ):
            enters, leaves = column - margin, column + 1 + margin
            low = y1 + (enters - x1) * slope if enters > x1 else y1
            high = y1 + (leaves - x1) * slope if leaves < x2 else y2
            if low > high:
                low, high = high, low
            if high >= -margin:
                first = int(low - margin) if low > margin else 0
                cells += self._columns[column][first : int(high + margin) + 1]
        return cells

    def near(self, start: Point, end: Point, margin: float = 0.0) -> Iterator[Segment]:
        """Each segment within the margin of the line, once, and maybe a few past its ends."""
        margin += 2 * TOUCH
        line = Frame(start, end)
        east, north = line.east, line.north
        middle = line.y * east - line.x * north
        right, left = middle - margin, middle + margin
        for number in set[int]().union(*self._cells(start, end, margin)):
            segment = self.segments[number]
            (x1, y1), (x2, y2) = segment[0], segment[1]
            one, other = y1 * east - x1 * north, y2 * east - x2 * north
            if (one <= left or other <= left) and (one >= right or other >= right):
                yield segment

    def crossings(
        self, start: Point, end: Point, owners: Container[str] | None = None
    ) -> list[Crossing]:
        """Where the line touches a segment, of these `owners` if any are given, nearest first."""
        line, found = Frame(start, end), []
        for each in self.near(start, end):
            counts = owners is None or each.owner in owners
            if counts and (share := crossing(line, each)) is not None:
                found.append(Crossing(share, between(start, end, share), each))
        return sorted(found)

    def first_crossing(
        self, start: Point, end: Point, owners: Container[str], heights: Point = (0.0, 0.0)
    ) -> Crossing | None:
        """The first that a line runs into as it goes from one of the `heights` to the other.

        A segment that it starts on is not in its way.
        """
        first, last = heights
        length = Frame(start, end).length
        for each in self.crossings(start, end, owners):
            meters_up = first + (last - first) * each.share
            if each.segment.low <= meters_up < each.segment.high and each.share * length > TOUCH:
                return each
        return None
