"""Closed shapes."""

from collections.abc import Sequence
from itertools import pairwise

from sfcore.model.place import Point


class Outline:
    """The last point is joined to the first. `high` is how far up it reaches."""

    def __init__(self, points: Sequence[Point], high: float = 0.0, owner: str = "") -> None:
        self.points, self.high, self.owner = points, high, owner
        easts, norths = zip(*points, strict=True)
        self._box = min(easts), max(easts), min(norths), max(norths)

    def holds(self, point: Point) -> bool:
        """A point on the edge between two outlines is in just one of them."""
        x, y = point
        west, east, south, north = self._box
        if not (west <= x <= east and south <= y <= north):
            return False
        inside = False
        for (x1, y1), (x2, y2) in pairwise((*self.points, self.points[0])):
            if (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1):
                inside = not inside
        return inside
