"""Points on the map, in meters east and north. Headings are degrees clockwise from north."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin
from typing import NamedTuple

from sfcore.model.copying import copied_often

Point = tuple[float, float]
Edge = tuple[Point, Point]
# West, south, east and north.
Box = tuple[float, float, float, float]
# Outlines, by the middle and the radius of the circle that each replaces.
Spreads = Mapping[tuple[Point, int], tuple[Point, ...]]


@copied_often
class Stretch(NamedTuple):
    """A straight part of a path. A `forced` one was not steered, and a `secret` one was unseen.

    `doors` is how many were opened by someone on foot, in the move that it begins.
    """

    start: Point
    end: Point
    speed: int = 0
    forced: bool = False
    turn: int = 0
    secret: bool = False
    doors: int = 0


class Burst(NamedTuple):
    """Where something went off, or with no radius where it bounced to from the point `aimed` at."""

    turn: int
    at: Point
    radius: int
    aimed: Point | None = None


def to_the_cm(point: Point) -> Point:
    # Rounding to a whole number is several times quicker than to two places, and gives no -0.0.
    return round(point[0] * 100) / 100, round(point[1] * 100) / 100


def ahead(point: Point, heading: float, meters: float) -> Point:
    angle = radians(heading)
    return to_the_cm((point[0] + meters * sin(angle), point[1] + meters * cos(angle)))


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360


def off_heading(heading: float, direction: float) -> float:
    """The turn from one to the other, from -180 to 180 and positive to the right."""
    return (direction - heading + 180) % 360 - 180


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def nearest_share(start: Point, end: Point, point: Point) -> float:
    """How far along the line, from 0 to 1, it comes closest to the point."""
    east, north = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * east + (point[1] - start[1]) * north
    return max(0.0, min(along / (east * east + north * north), 1.0)) if along else 0.0


def nearest_point(start: Point, end: Point, point: Point) -> Point:
    return between(start, end, nearest_share(start, end, point))


def off_edge(edge: Edge, point: Point) -> float:
    """The meters from the point to the nearest part of the edge."""
    return dist(point, nearest_point(*edge, point))


def edges(points: Sequence[Point], *, closed: bool) -> list[Edge]:
    return list(pairwise([*points, *points[:1]] if closed else points))


def box_round(points: Iterable[Point], margin: float = 0) -> Box:
    easts, norths = zip(*points, strict=True)
    return min(easts) - margin, min(norths) - margin, max(easts) + margin, max(norths) + margin
