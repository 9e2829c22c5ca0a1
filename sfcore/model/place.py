"""Points on the map, in meters east and north. Headings are degrees clockwise from north."""

from math import atan2, cos, degrees, radians, sin

Point = tuple[float, float]


def ahead(point: Point, heading: float, meters: float) -> Point:
    angle = radians(heading)
    # Adding 0.0 turns a rounded -0.0 into 0.0.
    return (
        round(point[0] + meters * sin(angle), 2) + 0.0,
        round(point[1] + meters * cos(angle), 2) + 0.0,
    )


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360
