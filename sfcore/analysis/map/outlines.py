"""Where an outline has room for a name, and which doors and windows lie along its sides."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter

from sfcore.geometry.openings import lies_along
from sfcore.geometry.segments import Segment
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Edge, Point, between, box_round, edges
from sfcore.rules.space.walls import SLACK

# How much wider a span must be to be worth leaving the middle for.
_OFF_MIDDLE = {0.5: 1.5, 0.25: 1, 0.75: 1}


def _spans(points: Sequence[Point], y: float) -> list[tuple[float, float]]:
    """From west to east, the stretches of this line that are inside the outline."""
    crossed = (edge for edge in edges(points, closed=True) if (edge[0][1] > y) != (edge[1][1] > y))
    xs = sorted(between(a, b, (y - a[1]) / (b[1] - a[1]))[0] for a, b in crossed)
    return list(zip(xs[::2], xs[1::2], strict=True))


def widest_span(points: Sequence[Point]) -> Edge:
    """Where there is room to write inside an outline."""
    box = box_round(points)
    low, high = box[:2], box[2:]
    found = [
        ((east - west) * liking, ((west, y), (east, y)))
        for share, liking in _OFF_MIDDLE.items()
        for y in [between(low, high, share)[1]]
        for west, east in _spans(points, y)
    ]
    return max(found)[1] if found else (low, high)


class Openings:
    """Doors, windows and breaches, kept from west to east so that few are tried against a wall."""

    def __init__(self, openings: Iterable[Obstacle]) -> None:
        ways = ((Segment(each.points[0], each.points[-1]), each) for each in openings)
        middles = ((between(way.start, way.end, 0.5), way, each) for way, each in ways)
        self._rows = sorted(middles, key=itemgetter(0))
        self._easts = [x for (x, _), _, _ in self._rows]

    def along(self, sides: Sequence[Edge]) -> Iterator[tuple[Obstacle, int]]:
        """Those that lie along one of the sides, each with that side's number."""
        west, south, east, north = box_round([end for side in sides for end in side])
        first, last = (bisect(self._easts, x) for x in (west - SLACK, east + SLACK))
        for (_, y), way, each in self._rows[first:last]:
            if south - SLACK <= y <= north + SLACK:
                on = (n for n, side in enumerate(sides) if lies_along(Segment(*side), way, SLACK))
                yield from ((each, number) for number in islice(on, 1))
