"""Reading the walls, doors and windows of a Universal VTT file. See docs/map.md.

The page cuts the picture out first, so what comes here is small.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from json import JSONDecodeError
from typing import NamedTuple

from sfcore.errors import BadInputError, quoted
from sfcore.geometry.segments import clipped
from sfcore.model.fields import FARTHEST
from sfcore.model.obstacles import MOST_SEGMENTS, Obstacle
from sfcore.model.place import Point, between
from sfcore.nesting import shallow_json

LARGEST_FILE = 50_000_000
# Of the text without its picture and its indents. The most segments take a tenth of this.
LONGEST_TEXT = 5_000_000
MOST_SQUARES = 1000
# In squares. A wall along the picture's edge may lie just outside it.
_MARGIN = 0.05
_TOO_MANY = f"it has more than {MOST_SEGMENTS:,} segments of wall"
Line = tuple[Point, ...]


class FloorPlan(NamedTuple):
    """Each line is a kind of obstacle, and its points in squares east and north of the middle."""

    size: Point
    lines: tuple[tuple[str, Line], ...]

    def count(self, kind: str) -> int:
        return sum(each == kind for each, _ in self.lines)

    def width(self, square: int) -> int:
        """In whole meters, as a picture's is."""
        return max(1, round(self.size[0] * square))

    def middle(self, square: int) -> tuple[int, int]:
        """Near the middle of the map, with the picture's squares on the map's grid."""
        east, north = (round(side / 2 % 1 * square) for side in self.size)
        return east, north

    def obstacles(self, square: int) -> tuple[Obstacle, ...]:
        """They have no ids yet."""
        scale, (east, north) = self.width(square) / self.size[0], self.middle(square)
        found = []
        for kind, line in self.lines:
            points = [(round(east + x * scale, 3), round(north + y * scale, 3)) for x, y in line]
            if len(set(points)) > 1:
                found.append(Obstacle("", kind, tuple(points)))
        return tuple(found)


def _table(value: object, place: str) -> Mapping[str, object]:
    if not isinstance(value, dict):
        raise BadInputError(f"its {place} is missing or damaged")
    return value


def _list(value: object, place: str) -> list[object]:
    if not isinstance(value, list | None):
        raise BadInputError(f"its {place} is not a list")
    return value or []


def _point(value: object, place: str) -> Point:
    match value:
        case {"x": int() | float() as x, "y": int() | float() as y} if all(
            abs(each) <= FARTHEST and not isinstance(each, bool) for each in (x, y)
        ):
            return float(x), float(y)
    shown = "nothing" if value is None else quoted(value)
    raise BadInputError(f"its {place} needs the numbers x and y, and has {shown}")


def _lines(data: Mapping[str, object]) -> Iterator[tuple[str, list[Point]]]:
    for key in ("line_of_sight", "objects_line_of_sight"):
        for line in _list(data.get(key), key):
            yield "wall", [_point(each, key) for each in _list(line, key)]
    for each in _list(data.get("portals"), "portals"):
        portal = _table(each, "portal")
        ends = [_point(end, "portal") for end in _list(portal.get("bounds"), "portal's bounds")]
        closed = portal.get("closed", True)
        if len(ends) != 2 or not isinstance(closed, bool):
            raise BadInputError("a portal needs two bounds, and closed as true or false")
        yield "door" if closed else "window", ends


def _within(line: list[Point], size: Point) -> Iterator[Line]:
    """The parts of a line that are on the picture."""
    east, north = (side / 2 + _MARGIN for side in size)
    part: list[Point] = []
    for start, end in pairwise(line):
        span = clipped(start[0], end[0], -east, east)
        span = span and clipped(start[1], end[1], -north, north, span)
        if span is None or span[0] == span[1] or start == end:
            continue
        first = between(start, end, span[0]) if span[0] else start
        if part and part[-1] != first:
            yield tuple(part)
            part = []
        part = part or [first]
        part.append(between(start, end, span[1]) if span[1] < 1 else end)
    if part:
        yield tuple(part)


def _parsed(text: str) -> Mapping[str, object]:
    if len(text) > LONGEST_TEXT:
        raise BadInputError(f"it has over {LONGEST_TEXT // 1_000_000} MB besides its picture")
    try:
        data = shallow_json(text)
    except JSONDecodeError:
        raise BadInputError("it is not valid JSON, so it is damaged or cut short") from None
    except ValueError:
        raise BadInputError("a number in it has too many digits") from None
    if not isinstance(data, dict) or "resolution" not in data:
        raise BadInputError("it is not a Universal VTT map, as it gives no resolution")
    return data


def read_plan(text: str) -> FloorPlan:
    """Raises BadInputError naming the cause. What is outside the picture is left out."""
    data = _parsed(text)
    resolution = _table(data["resolution"], "resolution")
    wide, tall = size = _point(resolution.get("map_size"), "map_size")
    if not all(1 <= side <= MOST_SQUARES for side in size):
        raise BadInputError(f"its map_size must be from 1 to {MOST_SQUARES:,} squares each way")
    west, top = _point(resolution.get("map_origin", {"x": 0, "y": 0}), "map_origin")
    lines, segments = [], 0
    for kind, line in _lines(data):
        # The file's y runs down.
        centered = [(x - west - wide / 2, top + tall / 2 - y) for x, y in line]
        for part in _within(centered, size):
            lines.append((kind, part))
            if (segments := segments + len(part) - 1) > MOST_SEGMENTS:
                raise BadInputError(_TOO_MANY)
    return FloorPlan(size, tuple(lines))
