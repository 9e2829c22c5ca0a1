"""Closed shapes."""

from collections.abc import Sequence

from sfcore.model.place import Point, box_round, edges


class Outline:
    """The last point is joined to the first. `high` is how far up it reaches."""

    def __init__(self, points: Sequence[Point], high: float = 0.0, owner: str = "") -> None:
        self.points, self.high, self.owner = points, high, owner
        self._box, self._edges = box_round(points), edges(points, closed=True)

    def holds(self, point: Point) -> bool:
        """A point on the edge between two outlines is in just one of them."""
        x, y = point
        west, south, east, north = self._box
        if not (west <= x <= east and south <= y <= north):
            return False
        inside = False
        for (x1, y1), (x2, y2) in self._edges:
            if (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1):
                inside = not inside
        return inside


def area(points: Sequence[Point]) -> float:
    """Negative when the outline runs clockwise."""
    return sum([a[0] * b[1] - b[0] * a[1] for a, b in edges(points, closed=True)]) / 2


def anticlockwise(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return points if area(points) >= 0 else points[::-1]
