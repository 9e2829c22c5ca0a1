"""What stands on the map: buildings, walls, doors, windows, low walls and brush."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from sfcore.errors import BadInputError, UnfitValueError, one_of, quoted
from sfcore.model.fields import Field, checked, named, point, words
from sfcore.model.place import Edge, Point, edges
from sfcore.rulebook import Rulebook
from sfcore.rulebook.typed_numbers import typed_number

MOST_SEGMENTS = 5000
TALLEST = 10_000
# With none, an obstacle is hard or soft as its kind is. `dense` is soft, and harder to see through.
MATERIALS = ("", "hard", "soft", "dense")
# The height of one floor or deck, in meters.
_STOREY = 3
_ID = re.compile(r"[\w-]{1,60}")


class Obstacle(NamedTuple):
    """`points` are an outline or a line, as its kind has it. An outline's first is not repeated.

    With no `height` it has its kind's. `strength` is the structural points of a door, or of each
    stretch of a wall, and with none it cannot be breached.
    """

    id: str
    kind: str
    points: tuple[Point, ...]
    height: float | None = None
    open: bool = False
    material: str = ""
    name: str = ""
    strength: int = 0


def height_of(book: Rulebook, obstacle: Obstacle) -> float:
    return book.obstacles[obstacle.kind].height if obstacle.height is None else obstacle.height


def label_of(book: Rulebook, obstacle: Obstacle) -> str:
    """What a sentence calls it: its own name, or `the low wall`."""
    if obstacle.kind == "building" and not obstacle.name and height_of(book, obstacle) <= _STOREY:
        return "the wall"  # It may as well be a corridor or a cabin.
    return obstacle.name or f"the {book.obstacles[obstacle.kind].name.lower()}"


def sides_of(book: Rulebook, obstacle: Obstacle) -> list[Edge]:
    return edges(obstacle.points, closed=book.obstacles[obstacle.kind].outline)


def check_count(segments: int) -> None:
    if segments > MOST_SEGMENTS:
        raise BadInputError(
            f"a map holds at most {MOST_SEGMENTS:,} segments of wall, and this makes {segments:,}"
        )


def check_room_for(book: Rulebook, obstacles: Iterable[Obstacle]) -> None:
    outlines = {kind.id for kind in book.obstacles.values() if kind.outline}
    check_count(sum(max(1, len(each.points) - (each.kind not in outlines)) for each in obstacles))


def read_points(value: object) -> tuple[Point, ...]:
    """A point that repeats the one before it is dropped."""
    if not isinstance(value, list | tuple):
        raise UnfitValueError(f"must be a list like [[0, 0], [20, 0]], not {quoted(value)}")
    check_count(len(value) - 1)
    points = [spot for each in value if (spot := point(each))]
    return (*points[:1], *(each for last, each in pairwise(points) if each != last))


def read_height(value: object) -> float | None:
    if value is None or value == "":
        return None
    meters = typed_number(value, whole=False) if isinstance(value, str) else value
    if isinstance(meters, bool) or not isinstance(meters, int | float) or not 0 < meters <= TALLEST:
        raise UnfitValueError(f"must be over 0 and at most {TALLEST:,} m, not {quoted(value)}")
    return float(meters)


OBSTACLE = {
    "kind": Field("Kind", "choice", choices=lambda book: named(book.obstacles.values())),
    "points": Field("Points", "entries", reader=lambda _, value: read_points(value)),
    "height": Field("Height", "printed", reader=lambda _, value: read_height(value)),
    "open": Field("Open", "flag"),
    "material": Field("Material", "choice", choices=words(*MATERIALS)),
    "name": Field("Name", "text", 0, 60),
    "strength": Field("Structural points", "number", 0, 9999),
}


def new_obstacle(book: Rulebook, ident: str, values: Mapping[str, object]) -> Obstacle:
    """Raises BadInputError naming the first field that is wrong or missing."""
    if not _ID.fullmatch(ident):
        raise BadInputError(f"{quoted(ident)} cannot be an id: it is not a word")
    good = checked(book, OBSTACLE, values)
    for needed in ("kind", "points"):
        if needed not in good:
            raise BadInputError(f"an obstacle needs {needed}", needed)
    kind, points = book.obstacles[good["kind"]], good["points"]
    if kind.outline and points[1:] and points[0] == points[-1]:
        points = good["points"] = points[:-1]
    if len(points) < (fewest := 3 if kind.outline else 2):
        raise BadInputError(f"a {kind.name.lower()} needs {fewest} different points", "points")
    if good.get("open") and not kind.opening:
        raise BadInputError(f"a {kind.name.lower()} cannot be open", "open")
    return Obstacle(ident, **good)


def given_fields(obstacle: Obstacle) -> dict[str, Any]:
    """What `new_obstacle` needs to make it again."""
    usual = Obstacle._field_defaults
    return {
        name: value for name in OBSTACLE if (value := getattr(obstacle, name)) != usual.get(name)
    }


def check_obstacles(
    book: Rulebook, obstacles: Mapping[str, Obstacle], sound: Mapping[str, Obstacle]
) -> None:
    """Those that it shares with a set known to be `sound` are not checked again."""
    check_room_for(book, obstacles.values())
    for key, each in obstacles.items():
        if each is not sound.get(key):
            one_of(each.kind, book.obstacles, key[:60], "kind of obstacle")
            if new_obstacle(book, key, given_fields(each)) != each:
                raise BadInputError("it is damaged", key)
