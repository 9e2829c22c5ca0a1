"""All the ground that is hidden from one place, as outlines that may overlap."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from heapq import heappop, heappush
from math import asin, atan2, cos, hypot, inf, pi, sin, tau
from operator import itemgetter
from typing import NamedTuple

from sfcore.geometry.outlines import Outline, anticlockwise
from sfcore.geometry.segments import TOUCH, Segment
from sfcore.geometry.shadows import height_span
from sfcore.model.place import Point

# A shadow with no end is drawn at least this many meters long.
REACH = 5000
# A shadow that ends over this many times as far off as it starts counts as having no end.
_LONGEST = 1000
# An outline that runs anticlockwise.
Shape = tuple[Point, ...]


class Cast(NamedTuple):
    """`facing` holds the owner of every segment that can be seen, and of a few that cannot."""

    shadows: list[Shape]
    facing: set[str]


class _Directions:
    """Arcs of the circle, from -pi to pi, as the sorted ends of those that do not touch."""

    def __init__(self) -> None:
        self._ends: list[float] = []

    def add(self, first: float, last: float) -> None:
        """From the first, anticlockwise to the last."""
        ends = self._ends
        for low, high in [(first, last)] if first <= last else [(first, pi), (-pi, last)]:
            start, stop = bisect_left(ends, low), bisect_right(ends, high)
            ends[start:stop] = [end for end, n in ((low, start), (high, stop)) if n % 2 == 0]

    def hold(self, first: float, last: float) -> bool:
        if first > last:
            return self.hold(first, pi) and self.hold(-pi, last)
        place = bisect_right(self._ends, first)
        return place % 2 == 1 and last <= self._ends[place]


class Viewshed:
    """Lines of sight start at the `eye`, and run from the first of the `heights` to the second.

    A segment that the eye is on is not in its way.
    """

    def __init__(
        self, eye: Point, heights: Point, segments: Iterable[Segment], opaque: Container[str]
    ) -> None:
        self._eye, self._heights, self._opaque = eye, heights, opaque
        self._nearest_first = sorted(_distances(eye, segments), key=itemgetter(0))
        walls = (near for near, _, each in self._nearest_first if each.owner in opaque)
        self._room = next((near for near in walls if near > TOUCH), inf)

    def cast(self, lean: float = 0.0, roofs: Iterable[Outline] = ()) -> Cast:
        """Each line passes `lean` meters to the right of the eye, or as far as there is room.

        A segment that is wholly behind nearer ones costs one look-up, and casts nothing.
        """
        lean = min(max(lean, -0.99 * self._room), 0.99 * self._room)
        found, shut = Cast([], set()), _Directions()
        # An arc is shut only to what lies beyond the far end of the segment that shuts it.
        shutting: list[tuple[float, float, float]] = []
        for near, far, segment in self._nearest_first:
            while shutting and shutting[0][0] <= near:
                shut.add(*heappop(shutting)[1:])
            if near <= max(TOUCH, abs(lean)):
                found.facing.add(segment.owner)
                continue
            one, other = segment.start, segment.end
            first, last = self._direction(one, lean), self._direction(other, lean)
            if (last - first) % tau > pi:
                one, other, first, last = other, one, last, first
            if shut.hold(first, last):
                continue
            found.facing.add(segment.owner)
            level = height_span(segment, self._heights) if segment.owner in self._opaque else None
            if level is None or level[1] * _LONGEST < 1 or first == last:
                continue
            inner = self._beyond(one, lean, level[1]), self._beyond(other, lean, level[1])
            if level[0] * _LONGEST >= 1:
                outer = [self._beyond(each, lean, level[0]) for each in (one, other)]
            else:
                ways = first, first + (last - first) % tau / 2, last
                outer = [self._far_off(way, lean, 2 * (REACH + far / level[1])) for way in ways]
                heappush(shutting, (far / level[1], first, last))
            found.shadows.append((inner[0], *outer, inner[1]))
        found.shadows.extend(self._under(roofs, lean))
        return found

    def _direction(self, point: Point, lean: float) -> float:
        """Of the line that goes through the point."""
        east, north = point[0] - self._eye[0], point[1] - self._eye[1]
        if not lean:
            return atan2(north, east)
        aside = asin(lean / max(hypot(east, north), abs(lean)))
        return (atan2(north, east) + aside + pi) % tau - pi

    def _far_off(self, way: float, lean: float, meters: float) -> Point:
        (x, y), east, north = self._eye, cos(way), sin(way)
        return x + lean * north + meters * east, y - lean * east + meters * north

    def _beyond(self, point: Point, lean: float, share: float) -> Point:
        """The end of a line that has gone this share of its way at the point."""
        if share == 1:
            return point
        x, y = self._far_off(self._direction(point, lean), lean, 0) if lean else self._eye
        return x + (point[0] - x) / share, y + (point[1] - y) / share

    def _under(self, roofs: Iterable[Outline], lean: float) -> Iterator[Shape]:
        first, last = self._heights
        for roof in roofs:
            if last < roof.high < first:
                share = (first - roof.high) / (first - last)
                yield anticlockwise(tuple(self._beyond(each, lean, share) for each in roof.points))


def _distances(eye: Point, segments: Iterable[Segment]) -> Iterator[tuple[float, float, Segment]]:
    """How far each is from the eye, at its nearest and at its farthest."""
    x, y = eye
    for each in segments:
        (x1, y1), (x2, y2) = each.start, each.end
        east, north, x1, y1, x2, y2 = x2 - x1, y2 - y1, x1 - x, y1 - y, x2 - x, y2 - y
        one, other = hypot(x1, y1), hypot(x2, y2)
        near, far = (one, other) if one < other else (other, one)
        if x1 * east + y1 * north < 0 < x2 * east + y2 * north:
            near = abs(x1 * north - y1 * east) / hypot(east, north)
        yield near, far, each
