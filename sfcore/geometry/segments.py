"""Upright panels on the plane, and where a line meets one."""

from collections.abc import Iterable
from math import dist
from typing import NamedTuple

from sfcore.model.place import Point

# Whatever comes within this many meters touches, so rounding never opens a joint.
TOUCH = 1e-7
# A part of a line, from one share or distance along it to a greater one.
Span = tuple[float, float]


class Segment(NamedTuple):
    """It stands from `low` to `high` meters above the ground. `owner` is what it is part of."""

    start: Point
    end: Point
    low: float = 0.0
    high: float = 0.0
    owner: str = ""


class Frame:
    """Measures points along a line from its start, and to the left of it."""

    __slots__ = ("east", "length", "north", "x", "y")

    def __init__(self, start: Point, end: Point) -> None:
        self.x, self.y = start
        self.length = length = dist(start, end)
        # A line with no length may as well point east.
        self.east = (end[0] - start[0]) / length if length else 1.0
        self.north = (end[1] - start[1]) / length if length else 0.0

    def measure(self, point: Point) -> Point:
        x, y = point[0] - self.x, point[1] - self.y
        return x * self.east + y * self.north, y * self.east - x * self.north

    def point(self, along: float, left: float) -> Point:
        return (
            self.x + along * self.east - left * self.north,
            self.y + along * self.north + left * self.east,
        )


def clipped(first: float, last: float, low: float, high: float, span: Span = (0, 1)) -> Span | None:
    """The part of the span in which a value that runs from `first` to `last` is within bounds."""
    if first == last:
        return span if low <= first <= high else None
    enters, leaves = (low - first) / (last - first), (high - first) / (last - first)
    if enters > leaves:
        enters, leaves = leaves, enters
    enters, leaves = max(enters, span[0]), min(leaves, span[1])
    return (enters, leaves) if enters <= leaves else None


def crossing(line: Frame, segment: Segment) -> float | None:
    """How far along the line, from 0 to 1, it first touches the segment. Ends and grazes count."""
    (along, left), (far_along, far_left) = line.measure(segment.start), line.measure(segment.end)
    on_line = clipped(left, far_left, -TOUCH, TOUCH)
    span = on_line and clipped(along, far_along, -TOUCH, line.length + TOUCH, on_line)
    if span is None:
        return None
    meters = along + (far_along - along) * span[along > far_along]
    return min(max(meters / line.length, 0.0), 1.0) if line.length else 0.0


def gaps(spans: Iterable[Span], whole: Span) -> list[Span]:
    """The parts of the whole that none of the spans covers."""
    found, (reached, end) = [], whole
    for low, high in (*sorted(spans), (end, end)):
        if min(low, end) - reached > TOUCH:
            found.append((reached, min(low, end)))
        reached = max(reached, high)
    return found
