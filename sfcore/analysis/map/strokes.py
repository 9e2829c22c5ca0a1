"""Turning what a finger traced into tidy points on the grid."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import ceil, dist, floor
from typing import NamedTuple

from sfcore.geometry.outlines import area
from sfcore.geometry.segments import Frame
from sfcore.model.place import Edge, Point, between, box_round, edges, nearest_point, off_edge

# A leg that strays less than this from east-west or north-south, for its length, is meant to be so.
_ASKEW = 0.15
# A loop ends within this share of its size from where it began, and fills this share of its box.
_CLOSING, _FILLING = 0.3, 0.2
# How many wobbles across a rounded corner may be.
_ROUNDING = 2.5
_MOST_STEPS = 500


class Stroke(NamedTuple):
    """`reach` is the meters that half a fingertip covers, at the zoom that it was made at."""

    points: tuple[Point, ...]
    reach: float


def snapped(point: Point, grid: float) -> Point:
    return float(round(point[0] / grid) * grid), float(round(point[1] / grid) * grid)


def joined(point: Point, grid: float, walls: Sequence[Edge], reach: float) -> Point:
    """On the grid, or on a corner or a wall under the finger, so that a joint has no gap."""
    near = [each for each in walls if off_edge(each, point) <= reach / 2]
    corners = [end for each in near for end in each if dist(end, point) <= reach / 2]
    if corners:
        return min(corners, key=lambda each: dist(each, point))
    spot = snapped(point, grid)
    return nearest_point(*min(near, key=lambda each: off_edge(each, point)), spot) if near else spot


def _bends(points: Sequence[Point], wobble: float) -> list[int]:
    """The ends, and the fewest points between that keep the rest within `wobble` of the line."""
    kept, parts = {0, len(points) - 1}, [(0, len(points) - 1)]
    while parts:
        first, last = parts.pop()
        chord = points[first], points[last]
        strays = [(off_edge(chord, points[n]), n) for n in range(first + 1, last)]
        off, farthest = max(strays, default=(0, 0))
        if off > wobble:
            kept.add(farthest)
            parts += [(first, farthest), (farthest, last)]
    return sorted(kept)


def _middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _drift(leg: Sequence[Point]) -> Edge:
    """The line that a shaky leg follows: through the middles of its two halves."""
    half = len(leg) // 2
    return _middle(leg[:half]), _middle(leg[half:])


def _meeting(one: Edge, other: Edge) -> Point | None:
    """Where the two lines cross, if they do."""
    (_, start), (_, end) = map(Frame(*one).measure, other)
    return between(*other, start / (start - end)) if start != end else None


def _sharpened(points: Sequence[Point], wobble: float) -> list[Point]:
    """A finger rounds a corner, so each is put where the long legs on its two sides would meet."""
    legs = [points[first : last + 1] for first, last in pairwise(_bends(points, wobble))]
    # Several short legs in a row are a small shape or a curve, and they stay.
    short = [False, *(dist(each[0], each[-1]) < _ROUNDING * wobble for each in legs), False]
    long = [leg for n, leg in enumerate(legs, 1) if not short[n] or short[n - 1] or short[n + 1]]
    corners = [points[0]]
    for before, after in pairwise(long):
        ends, met = (before[-1], after[0]), _meeting(_drift(before), _drift(after))
        corners += [met] if met and off_edge(ends, met) <= _ROUNDING * wobble else ends
    return [*corners, points[-1]]


def _squared(bends: list[Point], wobble: float) -> list[Point]:
    """Both ends of a leg that is nearly along the grid go to the line between them."""
    spots = [list(each) for each in bends]
    for (n, one), (_, other) in pairwise(enumerate(bends)):
        for axis in (0, 1):
            across = abs(one[axis] - other[axis])
            if across <= min(_ASKEW * dist(one, other), 2 * wobble):
                spots[n][axis] = spots[n + 1][axis] = (one[axis] + other[axis]) / 2
    return [(x, y) for x, y in spots]


def without_needless(points: Iterable[Point], *, closed: bool) -> tuple[Point, ...]:
    """Without those that repeat the last, or lie on the line between their neighbours."""
    kept: list[Point] = []
    for point in points:
        if kept[1:] and not off_edge((kept[-2], point), kept[-1]) > 1e-9:
            kept.pop()
        if point not in kept[-1:]:
            kept.append(point)
    for end in (-1, 0) if closed else ():
        if kept[2:] and not off_edge((kept[end - 1], kept[end + 1]), kept[end]) > 1e-9:
            kept.pop(end)
    return tuple(kept)


def _corners(stroke: Stroke, grid: float, *, closed: bool) -> list[Point]:
    wobble = max(stroke.reach * 0.6, grid / 4)
    points = [*stroke.points[:-1], stroke.points[0]] if closed else stroke.points
    corners = _squared(_sharpened(points, wobble), wobble)
    if closed:
        # Its two ends are one point, which either leg may have moved.
        (x, y), (first_x, first_y), (last_x, last_y) = points[0], corners[0], corners.pop()
        corners[:1] = [(last_x if first_x == x else first_x, last_y if first_y == y else first_y)]
    return corners


def is_loop(stroke: Stroke) -> bool:
    points = stroke.points
    west, south, east, north = box_round(points)
    filled = abs(area(points)) > _FILLING * (east - west) * (north - south)
    return filled and dist(points[0], points[-1]) < _CLOSING * dist((west, south), (east, north))


def outline(stroke: Stroke, grid: float) -> tuple[Point, ...]:
    corners = _corners(stroke, grid, closed=True)
    return without_needless((snapped(each, grid) for each in corners), closed=True)


def line(stroke: Stroke, grid: float, walls: Sequence[Edge]) -> tuple[Point, ...]:
    """One that ends under the finger's first touch is closed."""
    if is_loop(stroke) and dist(stroke.points[0], stroke.points[-1]) <= stroke.reach:
        ring = outline(stroke, grid)
        return ring + ring[:1]
    corners = _corners(stroke, grid, closed=False)
    first, last = (joined(corners[end], grid, walls, stroke.reach) for end in (0, -1))
    middle = (snapped(each, grid) for each in corners[1:-1])
    return without_needless((first, *middle, last), closed=False)


def box(one: Point, other: Point, grid: float) -> tuple[Point, ...]:
    """At least a square each way."""
    west, south, east, north = box_round((snapped(one, grid), snapped(other, grid)))
    east, north = max(east, west + grid), max(north, south + grid)
    return (west, south), (east, south), (east, north), (west, north)


def along(stroke: Stroke, step: float) -> Iterator[Point]:
    """Its points, with more between those that are over a step apart."""
    yield stroke.points[0]
    for one, other in edges(stroke.points, closed=False):
        steps = min(ceil(dist(one, other) / step), _MOST_STEPS)
        yield from (between(one, other, (n + 1) / steps) for n in range(steps))


def patch(stroke: Stroke, grid: float) -> tuple[Point, ...]:
    """The least outline with no dent that covers every square that was touched."""
    squares = {(floor(x / grid), floor(y / grid)) for x, y in stroke.points}
    corners = {(x + dx, y + dy) for x, y in squares for dx, dy in product((0, 1), repeat=2)}
    points = sorted((float(x * grid), float(y * grid)) for x, y in corners)
    return (*_underside(points), *_underside(points[::-1]))


def _underside(points: Iterable[Point]) -> list[Point]:
    side: list[Point] = []
    for point in points:
        while side[1:] and area([*side[-2:], point]) <= 0:
            side.pop()
        side.append(point)
    return side[:-1]
