"""Keeping a distance from segments: the points at which a way bends round them."""

from collections.abc import Iterable
from math import atan2, dist, hypot, pi, tau
from typing import NamedTuple

from sfcore.geometry.segments import Segment
from sfcore.model.place import Point, off_edge


class Corner(NamedTuple):
    """A corner of the margin kept round a joint, and the directions of the two edges there."""

    at: Point
    one: Point
    other: Point

    def is_rounded_by(self, start: Point) -> bool:
        """Whether a line from there only touches the margin. A shortest way has no others."""
        (x, y), (one_x, one_y), (other_x, other_y) = self
        east, north = x - start[0], y - start[1]
        return (east * one_y - north * one_x) * (east * other_y - north * other_x) > -1e-6


def any_way(at: Point) -> Corner:
    """A point at which a way may bend in any direction."""
    return Corner(at, (0, 0), (0, 0))


def _direction(start: Point, end: Point) -> Point:
    length = dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def corners_round(joint: Point, far_ends: Iterable[Point], room: float) -> list[Corner]:
    """Those for the segments that run from the joint to each far end. A nook has none."""
    arms = sorted((atan2(y - joint[1], x - joint[0]), (x, y)) for x, y in far_ends)
    for number, (angle, end) in enumerate(arms):
        last_angle, last_end = arms[number - 1]
        opening = angle - last_angle + (0 if number else tau)
        if opening > pi + 1e-9:
            return _outside(joint, _direction(joint, last_end), _direction(joint, end), room)
    return []


def _outside(joint: Point, first: Point, last: Point, room: float) -> list[Corner]:
    """The open side runs anticlockwise from the first direction to the last."""
    (x, y), (first_x, first_y), (last_x, last_y) = joint, first, last
    cosine = first_x * last_x + first_y * last_y
    if cosine < 1e-6:
        east, north = last_y - first_y, first_x - last_x
        reach = room / (1 - cosine)
        return [Corner((x + east * reach, y + north * reach), first, last)]
    # A mitre on a sharp joint would stand far out, so it is cut off.
    one = x - (first_x + first_y) * room, y + (first_x - first_y) * room
    other = x + (last_y - last_x) * room, y - (last_x + last_y) * room
    across = _direction(one, other)
    return [Corner(one, first, across), Corner(other, last, (-across[0], -across[1]))]


def gap_to(point: Point, line: Segment) -> float:
    return off_edge(line[:2], point)


def share_to(start: Point, end: Point, line: Segment) -> float:
    """How far along, from 0 to 1, it comes nearest to cutting across the line."""
    (x, y), (to_x, to_y) = line.start, line.end
    before, after = ((to_x - x) * (b - y) - (to_y - y) * (a - x) for a, b in (start, end))
    return max(0, min(before / (before - after), 1)) if before != after else 0


def cuts_across(start: Point, end: Point, line: Segment, beyond: float = 0) -> bool:
    """Whether it changes sides within the line, or so many meters `beyond` an end.

    A point on the line is on its right, so a way that bends there cuts it once.
    """
    (x, y), (to_x, to_y) = line.start, line.end
    east, north = to_x - x, to_y - y
    before = east * (start[1] - y) - north * (start[0] - x)
    after = east * (end[1] - y) - north * (end[0] - x)
    if (before > 0) == (after > 0):
        return False
    share, length = before / (before - after), hypot(east, north)
    along = (start[0] + (end[0] - start[0]) * share - x) * east
    along += (start[1] + (end[1] - start[1]) * share - y) * north
    return -beyond <= along / length <= length + beyond


def comes_within(start: Point, end: Point, line: Segment, room: float) -> bool:
    (x, y), (east, north) = start, (end[0] - start[0], end[1] - start[1])
    one, other = line.start, line.end
    margin = room * hypot(east, north)
    first = east * (one[1] - y) - north * (one[0] - x)
    second = east * (other[1] - y) - north * (other[0] - x)
    if (first > margin and second > margin) or (first < -margin and second < -margin):
        return False
    return (
        cuts_across(start, end, line)
        or off_edge((start, end), one) < room
        or off_edge((start, end), other) < room
        or gap_to(start, line) < room
        or gap_to(end, line) < room
    )


# What lies behind a segment: the ways to its right end and its left, and twice the area between.
Shade = tuple[float, float, float, float, float]


def shade_of(eye: Point, line: Segment) -> Shade:
    x1, y1 = line.start[0] - eye[0], line.start[1] - eye[1]
    x2, y2 = line.end[0] - eye[0], line.end[1] - eye[1]
    area = x1 * y2 - y1 * x2
    return (x1, y1, x2, y2, area) if area > 0 else (x2, y2, x1, y1, -area)


def in_shade(eye: Point, point: Point, shades: Iterable[Shade]) -> bool:
    x, y = point[0] - eye[0], point[1] - eye[1]
    for x1, y1, x2, y2, area in shades:
        if (one := x1 * y - y1 * x) >= 0 and (other := x * y2 - y * x2) >= 0 and one + other > area:
            return True
    return False
